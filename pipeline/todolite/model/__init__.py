"""The encoder, the intent extractor, the heads and their losses."""
