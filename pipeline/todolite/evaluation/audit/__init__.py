"""Measure how right the weak labels are, on data that they were not developed on."""
