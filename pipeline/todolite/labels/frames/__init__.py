"""The Event frames of each completion (paper, section 3.3.3)."""
