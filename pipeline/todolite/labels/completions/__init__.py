"""The longer to-dos that a short one could stand for (paper, section 3.3.1)."""
