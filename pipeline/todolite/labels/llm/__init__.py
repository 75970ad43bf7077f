"""A language model, at an endpoint that the user names, as a label source."""
