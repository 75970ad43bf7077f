"""FrameNet 1.7, and a classifier that picks the frame of a word in context."""
