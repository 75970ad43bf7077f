"""Nothing that meets users' text takes quadratic time in its length.

Each text is so long that linear work takes a small part of the limit, and quadratic work many times it. The
limit is on this process's CPU time, which a busy machine does not change.
"""

import importlib
import pkgutil
import re
import signal
from contextlib import contextmanager

import numpy as np
import pytest
import regex
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from todolite.core.catch_alls import names_a_subject
from todolite.core.facets.vocabulary import as_name
from todolite.core.normalise import normalise
from todolite.corpus.ingest import as_ingested, rejection_reason
from todolite.todos.duplicates.confidence import Seen
from todolite.todos.duplicates.find import find_duplicates
from todolite.todos.suggest.kinds import needs_and_goals

LENGTH, CPU_SECONDS = 80_000, 4
PIECES = [*"a1 -.,:/@=+#'(<[_$é\u0301\u0316\u200bไ🍋", "www.", "://", "i ", " asap", " by ", "jan 1", "9am"]

pieces = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)


def patterns():
    for package in map(importlib.import_module, ("todolite.core", "todolite.corpus", "todolite.todos")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for name, value in vars(importlib.import_module(module.name)).items():
                if isinstance(value, re.Pattern | regex.Pattern):
                    yield f"{module.name}.{name}", value


@contextmanager
def cpu_limit(what):
    previous = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail(f"{what} is not linear"))
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def long_texts(examples):
    """Give a test a short run that is repeated, between a start and an end."""
    texts = st.tuples(pieces, pieces.filter(bool), pieces)
    options = settings(
        max_examples=examples, derandomize=True, deadline=None, phases=[Phase.explicit, Phase.generate]
    )
    return lambda test: options(given(parts=texts)(test))


def stretched(parts):
    start, run, end = parts
    return start + run * (LENGTH // len(run)) + end


@long_texts(8)
@example(parts=("", "a", ""))
@example(parts=("i ", "-", ""))
def test_every_pattern_is_linear(parts):
    found, text = dict(patterns()), stretched(parts)
    assert len(found) > 10
    for name, pattern in found.items():
        with cpu_limit(name):
            pattern.findall(text)


@long_texts(4)
@example(parts=("", "a", ""))
@example(parts=("a", "\u0301\u0316", ""))
@example(parts=("a", " asap", ""))
def test_reading_and_comparing_to_dos_is_linear(parts):
    with cpu_limit("cleaning"):
        text = normalise(stretched(parts))
        rejection_reason(*as_ingested(text, text), 50)
    with cpu_limit("reading"):
        names_a_subject(text), as_name(text), needs_and_goals(f"buy {text}")
    with cpu_limit("comparing"):
        todos = [(f"wax {text}", "inbox"), (f"wax the {text}", "inbox"), (f"{text} skis", "inbox")]
        list(find_duplicates(todos, lambda some: [Seen(np.ones(1), {})] * len(some), 0))
