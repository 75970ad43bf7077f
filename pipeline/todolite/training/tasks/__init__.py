"""One file a training task, with its labels, its head and its loss."""
