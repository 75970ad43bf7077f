"""Keep e-mail addresses out of what is carried along."""

import hashlib
import re

# The bounds are those of a valid address, and keep the search linear.
_ADDRESS = re.compile(r"\w[\w.+%'-]{0,63}+@(?:[\w-]{1,63}+\.){1,20}[^\W\d_]{2,}")
_ADDRESS_IN_TEXT = re.compile(rf"(?i)([<(])?(?:mailto:)?{_ADDRESS.pattern}(?(1)[>)])(?:['\u2019]s\b)?")


def private_user(value: str) -> str:
    """Return a user as it is carried: stripped, and under a stable pseudonym if it holds an address."""
    address = _ADDRESS.search(value) if "@" in value else None
    return f"user-{_digest(address[0].casefold())}" if address else value.strip()


def private_path(name: str) -> str:
    return _ADDRESS.sub(lambda address: private_user(address[0]), name)


def without_addresses(text: str) -> str:
    if "@" not in text:
        return text
    rest, found = _ADDRESS_IN_TEXT.subn(" ", text)
    return " ".join(rest.split()).strip(" _-,;:") if found else text


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:12]
