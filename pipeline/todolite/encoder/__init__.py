"""`Encoder`, its folder, its tokens and its runtimes."""
