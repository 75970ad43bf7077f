"""From a text to its tags, its tree and its main verb."""
