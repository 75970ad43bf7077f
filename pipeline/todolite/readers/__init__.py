"""From the files of apps and people to to-dos."""
