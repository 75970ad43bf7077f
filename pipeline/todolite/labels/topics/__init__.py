"""What a text is about, as larger sentence encoders see it."""
