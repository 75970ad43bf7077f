"""Export an encoder, and use it without torch."""
