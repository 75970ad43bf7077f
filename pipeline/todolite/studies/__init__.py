"""Baselines and analyses that the default run leaves out."""
