"""Make Markdown tables, and put them between a page's markers."""

import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

BLOCK = re.compile(r"(<!-- results:(?P<name>[\w-]+) -->\n)(?:(?!<!-- results:).)*?(<!-- /results -->)", re.S)


def decimal(score: float, sign: str = "") -> str:
    """Write 0.5 as .500. With `sign` "+", a gain has its sign too."""
    return re.sub(r"^([+-]?)0\.", r"\1.", f"{score:{sign}.3f}")


def best_in_bold(scores: pd.DataFrame) -> pd.DataFrame:
    """Write each score as a decimal, and the highest of each column in bold."""
    cells = scores.map(decimal, na_action="ignore")
    is_best = cells == scores.max().map(decimal)
    return cells.mask(is_best, cells.map("**{}**".format))


def table(cells: pd.DataFrame, corner: str = "") -> str:
    """Lay out cells of text under their columns' names, each row after its own."""
    rows = [[corner, *cells.columns], *cells.astype(object).fillna("").itertuples()]
    header, *body = ("|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in rows)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def table_of_rows(rows: Mapping[str, Mapping[str, str]], corner: str = "") -> str:
    return table(pd.DataFrame(list(rows.values()), list(rows)), corner)


def rewrite(page: Path, blocks: Mapping[str, str]) -> set[str]:
    """Replace what stands between the markers of these blocks, and return the names that the page has."""

    def replaced(found: re.Match) -> str:
        return f"{found[1]}\n{blocks[found['name']]}\n\n{found[3]}" if found["name"] in blocks else found[0]

    old = page.read_text(encoding="utf-8")
    if (new := BLOCK.sub(replaced, old)) != old:
        page.write_text(new, encoding="utf-8")
    return {found["name"] for found in BLOCK.finditer(old)}
