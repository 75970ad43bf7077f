"""Split a title into the prefix that files it and the rest: "atlas hr: fix login bug"."""

import re

_PREFIX = re.compile(
    r"""
    (?: \[ ([^\]]{1,40}) \] | \( ([^)]{1,40}) \)  # "[atlas] ..."
      | ([a-z]{2,12}) - \d{1,9} \b (?![.-]\w)  # a ticket's "atl-12 ..."
      | ( (?=\d{0,4}[^\W\d]) [^:]{1,40}? ) (?: :(?=\ |[^\W\d]{2}) | \ ?--\  | \ [-\u2013\u2014|>/]\ 
          | -\ (?!and\b|or\b) )
    ) [-\u2013\u2014:|>\ ]{0,5}
    """,
    re.VERBOSE,
)


def split_prefix(title: str) -> tuple[str, str]:
    """Split a normalised title at its first prefix, which is empty if there is none or nothing follows it.

    A ticket's prefix is its project's key, without the number.
    """
    found = _PREFIX.match(title)
    if not found or found.end() == len(title):
        return "", title
    return found[found.lastindex or 0].strip(), title[found.end() :]
