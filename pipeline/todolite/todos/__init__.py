"""`Todos`, and the jobs that it does with an encoder."""
