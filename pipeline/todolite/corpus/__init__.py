"""Read to-dos from the files people have, and turn them into one clean table."""
