"""The fields and tags that Obsidian's plugins and Logseq write in a Markdown task."""

import re

from todolite.readers.markup import at_tags, hashtags

_PRIORITIES = {"🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest"}
_DATE = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d)?"
_FIELD = re.compile(
    "|".join(
        [
            rf"[📅📆🗓⏳⌛🛫\u2795✅❌⏰]\ufe0f? *+(?:{_DATE}|\[\[{_DATE}\]\])",
            rf"[{''.join(_PRIORITIES)}]\ufe0f?",
            r"🔁\ufe0f? *+(?i:every)[A-Za-z0-9, !]*+",
            r"[🆔⛔]\ufe0f? *+[\w-]++(?:, ?[\w-]++)*+(?= *+(?:[^\w ]|$))",
            r"🏁\ufe0f? *+(?:keep|delete)\b",
            r"\[[\w -]++::[^\[\]]*+\]|\([\w -]++::[^()]*+\)",
            r"@@?\{[^{}]*+\}|@\[\[\d[^\[\]]*+\]\]",  # Kanban's dates and times, in any format.
            r"(?<!\S)#\[\[[^\[\]]++\]\]",
            rf"(?<!\S)(?:[a-z]++:{_DATE}|@\{{?{_DATE}\}}?|\^[A-Za-z0-9-]++$)",
        ]
    )
)
_MARKED = {
    "id": re.compile("🆔\ufe0f? *+([\\w-]+)"),
    "created": re.compile(rf"(?:\u2795\ufe0f? *+(?:\[\[)?|(?<!\S)created:)({_DATE})"),
    "repeat": re.compile("(🔁)"),
}
_INLINE = re.compile(r"[\[(]([\w -]++)::([^\[\]()]*+)[\])]")
_PROPERTY = re.compile(r"^[ \t]*+([\w-]++)::(.*)", re.MULTILINE)
_REPEATER = re.compile(r"<\d{4}-[^<>\n]*?\+\d+[hdwmy]")
_PAGE_TAG = re.compile(r"(?<!\S)#\[\[([^\[\]]++)\]\]")


def without_fields(text: str) -> str:
    return _FIELD.sub(" ", text)


def in_title(text: str) -> dict[str, str]:
    fields = {"priority": next((word for mark, word in _PRIORITIES.items() if mark in text), "")}
    fields |= {key.lower(): value for key, value in at_tags(text).items() if value}
    fields |= {key.strip().lower(): value.strip() for key, value in _INLINE.findall(text)}
    return fields | {key: found[1] for key, pattern in _MARKED.items() if (found := pattern.search(text))}


def in_block(lines: str) -> dict[str, str]:
    """Read the lines under a Logseq task's title."""
    fields = {key.lower(): re.sub(r"\[\[|\]\]", "", value).strip() for key, value in _PROPERTY.findall(lines)}
    return fields | ({"repeat": "yes"} if _REPEATER.search(lines) else {})


def tags_in(text: str) -> list[str]:
    rest = without_fields(text)
    return [
        *hashtags(rest),
        *_PAGE_TAG.findall(text),
        *(tag for tag, value in at_tags(rest).items() if not value),
    ]
