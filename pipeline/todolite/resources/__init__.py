"""Models and data that come from outside, each fetched once into a per-user cache."""
