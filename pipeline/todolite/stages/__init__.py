"""One file for each stage: its declaration and its step. Beside them are `init` and `explain`."""
