"""The ways in which people and apps write that a to-do is finished, or that it recurs."""

import re
import unicodedata
from functools import lru_cache

from todolite.core.normalise import normalise

_FINISHED_WORDS = """done completed complete finished closed resolved archived cancelled canceled abandoned
    dropped fixed wontfix erledigt fertig abgeschlossen geschlossen gelöst terminé terminée terminées
    terminé(e) fermé fermée résolu résolue fini finalizada finalizado completada completado cerrada cerrado
    resuelta resuelto hecho concluída concluído fechada fechado resolvido feito completata completato chiusa
    chiuso fatto voltooid gereed gesloten gotowe ukończone zamknięte hotovo dokončeno slutförd klart fuldført
    fullført готово завершено закрыт 完了 完成 已完成 완료 x [x] ✓ ✔ ✅ ☑ ☒ 🗹 🗸 √"""
_FINISHED = {*_FINISHED_WORDS.split(), "won't do", "won't fix", "itens concluídos"}
_YES = re.compile(
    r"true|t|yes|y|checked|wahr|ja|vrai|oui|verdadero|s[ií]|sim|-?1(?:[.,]0+)?(?:e\+0+)?|100(?:[.,]0+)? ?%?"
)
_DATE = re.compile(
    r"\b0?[1-9]\d?[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]\d\d"  # 1.3.2024, 1 Mar 24
    r"|\d, \d{4}|[a-z]{3} \d\d? \d{4}"  # Mar 1, 2024; Fri Mar 01 2024
    r"|^(?:19|20)\d\d[-/.]?\d|^1\d{9}|^[345]\d{4}\b"  # ISO 8601, Unix time, a spreadsheet's day number
)
_NEVER = re.compile(
    r"|-|0(?:\.0+)?|f|false|falsch|n|no|nein|none|null|nan|n/a|never|once|does ?n[o']t repeat"
)
_OPEN = re.compile(
    r"(?:not |un|in).+|to.?do|open|new|next|pending|waiting|active|doing|started|blocked|backlog|on hold"
    r"|needs.?action|deferred|someday|later|[\d.,]+ ?%|[0/.:t z-]+|0001-.*|\[ ?\]|[☐⬜❌✗]"
    r"|(?:nicht|non|no|não|niet|sin|en|em|por|para|zu|à|a|da|te) .+|offen|abiert[ao]|abert[ao]|ouverte?"
)
_EVERY = re.compile(
    r"\b(?:every|ev|after \d+|daily|weekly|monthly|quarterly|yearly|jede[nrs]?|cada|chaque)\b"
)
_NO_DATE = "4501"  # The year that Outlook writes for a date that is not set.


@lru_cache(maxsize=256)
def is_finished(status: str) -> bool:
    """Read a status. Numbers say nothing here, since every app has its own."""
    return _plain(status) in _FINISHED


@lru_cache(maxsize=256)
def is_ticked(cell: str) -> bool:
    """Read a column such as "completed", which holds a yes or the date on which it happened."""
    cell = _plain(cell)
    return cell in _FINISHED or bool(
        _YES.fullmatch(cell) or (_DATE.search(cell) and _NO_DATE not in cell[:10])
    )


@lru_cache(maxsize=256)
def is_open(cell: str) -> bool:
    """Tell a status or a flag that says "not done" from one that is not understood."""
    return bool(_NEVER.fullmatch(cell := _plain(cell)) or _OPEN.fullmatch(cell))


@lru_cache(maxsize=256)
def is_recurring(rule: str) -> bool:
    """Read a column such as "repeat", which holds a yes, or a rule in the app's own words."""
    return not _NEVER.fullmatch(_plain(rule))


def says_every(date: str) -> bool:
    """Read a due date as it was typed, such as "every monday"."""
    return bool(_EVERY.search(date.lower()))


def _plain(cell: str) -> str:
    """Drop the emoji beside a word, as in "✅ Done". One that stands alone is the answer itself."""
    cell = normalise(cell)
    words = "".join(char for char in cell if unicodedata.category(char) not in ("So", "Sk"))
    return words.strip().rstrip(".! ") or cell.rstrip(".!")
