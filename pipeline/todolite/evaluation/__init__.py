"""Every measure of an encoder, a command or a label."""
