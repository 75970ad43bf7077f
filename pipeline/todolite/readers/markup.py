"""Strip the tags and light formatting that apps keep inside a to-do's text."""

import re

# A tag is a whole word with a letter in it, so "#1", "C#" and "bob@example.org" are text.
_NAME = r"(?=[\w/-]*?[^\W\d])[\w/-]++"
_HASHTAG = re.compile(rf"(?<!\S)#{_NAME}")
_AT_TAG = re.compile(rf"(?<!\S)@{_NAME}(?:\.\w++)*+(?:\([^()]*+\))?")
# Todoist's labels take any character, but "@5" and "@10:30" are text.
_LABEL = re.compile(r"(?<!\S)@(?![\d.,:!?$€£]*+(?!\S))\S++")
_LINK = re.compile(r"\[([^\[\]]*+)\]\((?:[^()]|\([^()]*+\))*+\)")
_EMPHASIS = re.compile(r"(?<![\w*~])(\*{1,3}|_{1,2}|~~|`)(?=\S)([^*_~`]++)(?<=\S)\1(?!\w)")


def hashtags(text: str) -> list[str]:
    return _HASHTAG.findall(text)


def at_tags(text: str) -> dict[str, str]:
    """Return each @tag's value, as in "@estimate(2h)", or "" if it has none."""
    return {name: value[:-1] for name, _, value in (tag[1:].partition("(") for tag in _AT_TAG.findall(text))}


def todoist_labels(text: str) -> list[str]:
    return _LABEL.findall(without_formatting(text))


def without_hashtags(text: str) -> str:
    return single_spaced(_HASHTAG.sub("", text))


def without_at_tags(text: str) -> str:
    return single_spaced(_AT_TAG.sub("", text))


def without_formatting(text: str) -> str:
    """Keep the words of links and emphasis, which is all the Markdown that apps allow in a title."""
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))


def todoist_words(text: str) -> str:
    # A leading star only hides the task's checkbox.
    return single_spaced(_LABEL.sub("", without_formatting(text))).removeprefix("* ")


def single_spaced(text: str) -> str:
    return " ".join(text.split())
