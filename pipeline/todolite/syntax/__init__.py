"""N-gram counts, part-of-speech correction and parsing."""
