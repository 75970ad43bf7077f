"""The COMET model that writes prerequisites and goals."""
