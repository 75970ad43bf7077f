"""Prerequisites and goals of each completion (paper, section 3.3.2)."""
