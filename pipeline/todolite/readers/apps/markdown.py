"""Markdown checklists, and Logseq's tasks."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from todolite.core.errors import TodoliteError
from todolite.readers import task_fields
from todolite.readers.document import Document
from todolite.readers.entries import Entry, with_sections
from todolite.readers.files import OUTLINE_LIMIT, NoTodosError, file_list, read_text
from todolite.readers.markup import single_spaced, without_at_tags, without_hashtags
from todolite.readers.outline import Outline
from todolite.readers.tags import read_tags
from todolite.readers.todo import BLANK, IN_CODE, LeftOut

if TYPE_CHECKING:
    from markdown_it.token import Token

_MAX_NESTING = 100  # The parser drops what lies deeper. A list and its item are a level each.
# Obsidian allows any status character, and people type spaces around it.
_JOINED = r"(?:[\u0300-\u036f\u20e3\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]|\u200d.)*+"
_BOX = rf"\[ {{0,3}}+([^\s\[\]]?){_JOINED} {{0,3}}+\](?!\()"
_CHECKBOX = re.compile(rf"(?=\[[ xX/<>!?*-]?\]|[^\]]*+\](?!\S)){_BOX}")  # "[a]ll" is a word.
_CHECKLIST_LINE = re.compile(rf"#+ |[-*+] ?{_BOX} ")
_BOX_LINE = re.compile(rf"[\s>]*+(?:(?:.*\| *)?(?:<li>|[-*+])|\d++[.)])\s*+{_BOX}\s")
_LOOSE_BULLET = re.compile(
    r"^([ \t>]*+)(?:[-*+](?=\[.\] )|(?:[•\u2013\u2014] ?)?(?=\[[ xX]\] ))", re.MULTILINE
)
_KEYWORD = re.compile(
    r"(?:TODO|DOING|NOW|LATER|WAIT|WAITING|IN-PROGRESS|STARTED|(DONE|CANCELL?ED))"
    r"(?: ++\[#([A-C])\])?(?: ++|\n|$)"
)
_JOURNAL = re.compile(r"(\d{4})([_-])(\d\d)\2(\d\d)")
_MAX_BULLET = 200
_DONE = ("x", "X", "-", "✓", "✔", "✅", "☑", "☒")
# Code comes first, since "%%" in a diagram opens no comment.
_CODE_OR_COMMENT = re.compile(r"^ *+(```|~~~).*?^ *+\1|`[^`\n]++`|(?<!\d)(%%.*?%%)", re.MULTILINE | re.DOTALL)
# Anything else in angle brackets, such as <bob>, is text.
_HTML = re.compile(
    r"<(?:!|[\w-]++\s[^>]*=|/?(?:[abipsu]|big|br|code|del|div|em|font|ins|kbd|mark|small|span|strike|strong|su[bp])"
    r"\s*+/?>|/)",
    re.IGNORECASE,
)
_TIMES, _HELD = re.compile(r"(?<=[^\W_])\*(?=[^\W_])"), "\ufdd0"  # The stars of 2*3*4 are no emphasis.
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_HIGHLIGHT = re.compile(r"==(?=\S)([^=]++)(?<=\S)==")

_IN_COMMENT = LeftOut("a checkbox in a comment")
_IN_HTML = LeftOut("a checklist inside HTML", "Put a blank line above it.")
_IN_TEXT = LeftOut("a checkbox that starts no list item", "Write it as '- [ ] buy milk', after a blank line.")


class _Above(NamedTuple):
    """An item's parent is the nearest task above it, or else the bullet that it is under."""

    task: str = ""
    bullet: str = ""
    heading: str = ""  # One that is a list item, as in Logseq, heads only the items under it.


def recognises(document: Document) -> bool:
    lines = document.lines
    return all(map(_CHECKLIST_LINE.match, lines)) and not all(line.startswith("#") for line in lines)


def read(document: Document) -> Iterator[Entry | LeftOut]:
    return with_sections(_found(document))


def _found(document: Document) -> Iterator[Entry | LeftOut]:
    from markdown_it import MarkdownIt

    inlines = MarkdownIt().enable("strikethrough")
    references: dict[str, object] = {}

    def rendered(source: str) -> str:
        parts = inlines.parseInline(_TIMES.sub(_HELD, source), references)[0].children or []
        return single_spaced("".join(map(_shown, parts))).replace(_HELD, "*")

    path = document.path
    # Pasted lists bring no-break spaces, after which Markdown sees no bullet.
    source = _LOOSE_BULLET.sub(r"\1- ", read_text(path, OUTLINE_LIMIT).replace("\xa0", " "))
    lines = _CODE_OR_COMMENT.sub(lambda it: "\n" * it[0].count("\n") if it[2] else it[0], source).split("\n")
    tokens = _blocks(lines, references)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise TodoliteError(f"{path} has lists or quotes nested too deeply. Flatten them.")

    page, day = _page_list(path), _journal_day(path)
    heading, read_at, outline = "", set(), Outline(_Above())
    section, sections = tuple[str, ...](), Outline[tuple[str, ...]](())
    for outer, block, inline in zip([None, *tokens], tokens, tokens[1:], strict=False):
        if block.type == "list_item_open":
            outline.above(block.level)
        elif outer and outer.type == "list_item_open" and inline.type == "inline" and inline.map:
            above = outline.above(outer.level)
            if entry := _entry(inline.content, rendered):
                read_at.add(inline.map[0])
                outline.add(outer.level, _Above(entry.description, heading=above.heading))
                entry = entry._replace(
                    list_name=above.heading or heading or page,
                    created=entry.created or day,
                    parent=above.task or _words(rendered(above.bullet)),
                    row=inline.map[0] + 1,
                    section=section,
                )
                yield entry if entry.description else BLANK
            elif block.type == "heading_open":
                outline.add(outer.level, _Above(above.task, heading=_words(rendered(inline.content))))
            else:
                bullet = inline.content.partition("\n")[0][:_MAX_BULLET]
                outline.add(outer.level, above._replace(bullet=bullet))
        elif block.type == "heading_open":
            heading, section = _words(rendered(inline.content)), sections.above(depth := int(block.tag[1]))
            sections.add(depth, (*section, heading[:_MAX_BULLET]))

    unread = [at for at, line in enumerate(source.split("\n")) if at not in read_at and _BOX_LINE.match(line)]
    if not (read_at or unread):
        raise NoTodosError(f"{path} has no checklist. Write each to-do as '- [ ] buy milk'.")
    hidden = {at: why for token in tokens if token.map and (why := _hides(token)) for at in range(*token.map)}
    for at in unread:
        yield hidden.get(at) or (_IN_TEXT if _BOX_LINE.match(lines[at]) else _IN_COMMENT)._replace(row=at + 1)


def _entry(item: str, rendered: Callable[[str], str]) -> Entry | None:
    """Read a list item that starts with a checkbox, or with a keyword as in Logseq."""
    if box := _CHECKBOX.match(item):
        text, done = rendered(item[box.end() :]), box[1] in _DONE
        fields = task_fields.in_title(text)
    elif keyword := _KEYWORD.match(item):
        title, _, rest = item[keyword.end() :].partition("\n")
        text, done = rendered(title), bool(keyword[1])
        fields = task_fields.in_title(text) | task_fields.in_block(rest) | {"priority": keyword[2] or ""}
    else:
        return None
    tags = [*task_fields.tags_in(text), *read_tags(fields.get("tags"))]
    recurring, created = "repeat" in fields, fields.get("created", "")
    return Entry(_words(text), "", fields.get("id", ""), done, recurring, created, tags=tags, fields=fields)


def _page_list(path: Path) -> str:
    """Logseq writes a slash in a page's name as ___."""
    return unquote(path.stem).replace("___", "/") if path.parent.name == "pages" else file_list(path)


def _journal_day(path: Path) -> str:
    return day.expand(r"\1-\3-\4") if (day := _JOURNAL.fullmatch(path.stem)) else ""


def _blocks(lines: list[str], references: dict[str, object]) -> "list[Token]":
    """Parse as the writer meant it: a checklist is no front matter, and a fence never closed is no fence."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    # Without indented code, a checklist that is indented too far is still a checklist.
    parser = MarkdownIt(options_update={"maxNesting": _MAX_NESTING}).use(front_matter_plugin)
    parser.disable(["code", "inline"])
    tokens = parser.parse("\n".join(lines) + "\n", references)
    stray = {token.map[0] for token in tokens if token.map and _is_stray(token, *token.map)}
    mended = "\n".join("" if at in stray else line for at, line in enumerate(lines))
    return parser.parse(mended, references) if stray else tokens


def _is_stray(token: "Token", start: int, end: int) -> bool:
    is_open = token.type == "fence" and token.content.count("\n") == end - start - 1
    return (is_open or token.type == "front_matter") and any(map(_BOX_LINE.match, token.content.split("\n")))


def _hides(token: "Token") -> LeftOut | None:
    in_html = _IN_COMMENT if token.content.lstrip().startswith("<!--") else _IN_HTML
    why = {"fence": IN_CODE, "html_block": in_html}.get(token.type)
    return why._replace(row=token.map[0] + 1) if why and token.map else None


def _shown(part: "Token") -> str:
    if part.type == "html_inline" and _HTML.match(part.content):
        return " " if part.content.lower().startswith("<br") else ""
    return " " if part.type.endswith("break") else part.content


def _words(text: str) -> str:
    text = _HIGHLIGHT.sub(r"\1", _WIKI_LINK.sub(r"\1", task_fields.without_fields(text)))
    return without_at_tags(without_hashtags(text))
