"""Head/relation/tail tuples, as ATOMIC publishes them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.hashing import text_hash
from todolite.labels.teacher.prompts import RELATIONS
from todolite.readers.files import read_text

Tails = dict[tuple[str, str], list[str]]  # by head and relation


def read_tuples(sources: Iterable[Sequence[Path]], limit: int | None) -> tuple[Tails, Counter[str]]:
    """Up to about `limit` tuples from each source, and the count of those used or dropped."""
    tails: Tails = {}
    tally: Counter[str] = Counter()
    for files in sources:
        found = _usable_tails(files, tally)
        taken = 0
        for key in sorted(found, key=lambda key: text_hash(key[0])):
            if limit is not None and taken >= limit:
                tally["over_max_tuples"] += len(found[key])
                continue
            tails.setdefault(key, []).extend(found[key])
            taken += len(found[key])
        tally["used"] += taken
    return tails, tally


def _usable_tails(files: Sequence[Path], tally: Counter[str]) -> Tails:
    found: Tails = {}
    for file in files:
        for number, line in enumerate(read_text(file).split("\n"), 1):
            if not line.strip():
                continue
            if len(cells := [_unquoted(cell.strip()) for cell in line.split("\t")]) < 3 or not cells[0]:
                raise TodoliteError(
                    f"{file}, line {number}: write head, relation and tail, separated by tabs."
                )
            head, relation, tail = cells[0], cells[1], " ".join(cells[2].lower().rstrip(".").split())
            if relation not in RELATIONS:
                tally["other_relation"] += 1
            elif tail in ("", "none"):
                tally["no_answer"] += 1
            else:
                found.setdefault((head, relation), []).append(tail)
    if not found:
        raise TodoliteError(f"{files[0]} has no xNeed or xIntent tuple. Add some, or name another file.")
    return found


def _unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting. A CSV reader would trip on ATOMIC's unpaired quotes."""
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell
