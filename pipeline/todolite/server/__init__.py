"""`todolite serve`: an encoder and its commands over HTTP."""
