"""No pattern that meets users' text takes more than linear time."""

import importlib
import inspect
import pkgutil
import random
import re
import time
from contextlib import suppress
from functools import partial
from operator import mul

import pytest

from todolite import readers
from todolite.core.errors import TodoliteError
from todolite.readers.registry import read_todos

TRIES = 40
LENGTH = 6000
PIECES = ["a", "A", "1", " ", "\t", "\n", ".", "-", "é", "2024-01-02", "<2024-", "```", "%%", "a@a"]
MODULES = [
    "todolite.core.privacy",
    *(each.name for each in pkgutil.walk_packages(readers.__path__, "todolite.readers.")),
]


def uses():
    """Yield each pattern's name, with each way in which its module applies it."""
    for module in map(importlib.import_module, MODULES):
        source = inspect.getsource(module)
        owners = [
            each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__
        ]
        values = {
            name: value
            for owner in (module, *owners)
            for name, value in getattr(owner, "__dict__", {}).items()
        }
        for name, value in values.items():
            for pattern in value.values() if isinstance(value, dict) and name.isupper() else [value]:
                if isinstance(pattern, re.Pattern):
                    methods = re.findall(rf"\b{name}\.(\w+)", source) or ["search"]
                    for method in sorted(
                        {each if "match" in each else "findall" for each in methods if each != "pattern"}
                    ):
                        yield pytest.param(pattern, method, id=f"{module.__name__}.{name}.{method}")


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def grows_too_fast(work, text_of, negligible):
    """Eight times the text costs 8 times as much if the work is linear, and 64 times if it is quadratic."""
    if seconds(work, text_of(LENGTH)) < negligible:
        return False
    short, long = (min(seconds(work, text_of(n)) for _ in range(3)) for n in (LENGTH // 4, 2 * LENGTH))
    return long > 30 * short


def texts(source, tries):
    """Yield texts of any length that repeat a few of a pattern's own words and signs."""
    pieces, chance = PIECES + sorted({*re.findall(r"[A-Za-z]{3,}|[^A-Za-z\d]", source)}), random.Random(0)
    simple = [(start, unit) for start in ["", *pieces] for unit in ("a", "1", " ", start) if unit]
    mixed = [["".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in "ab"] for _ in range(tries)]
    for start, unit in [*simple, *mixed]:
        yield lambda length, start=start, unit=unit: f"{start}{unit * (length // len(unit))}\x7f!"


@pytest.mark.parametrize(("pattern", "method"), list(uses()))
def test_a_pattern_is_linear(pattern, method):
    is_binary = isinstance(pattern.pattern, bytes)

    def work(text):
        getattr(pattern, method)(text.encode() if is_binary else text)

    assert [
        each(20) for each in texts(str(pattern.pattern), TRIES) if grows_too_fast(work, each, 0.005)
    ] == []


def test_a_quadratic_pattern_is_caught():
    assert any(grows_too_fast(re.compile(r"<\w*\d\w*>").match, each, 0.005) for each in texts("<", 0))


FILES = {
    "a.csv": 'title,list,done,created,tags\n"{0}","{0}","{0}","{0}","{0}"\n',
    "a.tsv": "title\tlist\n{0}\tb\n",
    "Shed.csv": 'TYPE,CONTENT,DATE\ntask,"{0}","{0}"\n',
    "a.md": "- [ ] {0}\n",
    "a.org": "* TODO a\n- [ ] {0}\n",
    "a.taskpaper": "- {0}\n",
    "todo.txt": "a {0}\n",
}


@pytest.mark.parametrize("name", FILES)
def test_a_format_is_linear_in_one_long_text(tmp_path, name):
    def work(text):
        (tmp_path / name).write_text(FILES[name].format(text), "utf-8")
        with suppress(TodoliteError):
            list(read_todos(tmp_path / name))

    repeated = (partial(mul, unit) for unit in [*"a1 [(<*_`@#+:", "[](", " @a(", " #a", "<a "])
    assert [each(5) for each in repeated if grows_too_fast(work, each, 0.3)] == []
