"""The weak labels: completions, commonsense, frames, and the data set that joins them."""
