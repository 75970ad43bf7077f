"""Distil the trained encoder into a bag of words."""
