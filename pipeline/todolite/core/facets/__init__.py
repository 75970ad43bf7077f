"""The facets' vocabulary."""
