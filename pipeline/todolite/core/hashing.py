"""Stable assignment of texts to splits, shards and samples."""

from hashlib import sha256


def text_hash(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:8], "big")
