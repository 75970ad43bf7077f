"""Labelled tasks, probes and baselines."""
