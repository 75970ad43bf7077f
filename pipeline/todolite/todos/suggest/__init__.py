"""Suggest a to-do's list, completions, prerequisites and goals."""
