"""How many distinct to-dos an encoder gets through in a second, tokenising included."""

import time
from collections.abc import Sequence

from todolite.evaluation.tasks import Encode

FEWEST, ENOUGH_SECONDS = 256, 2


def todos_per_second(encode: Encode, descriptions: Sequence[str], lists: Sequence[str]) -> float:
    """A slow encoder is timed on a part of the to-dos."""
    encode(descriptions[:2], lists[:2])
    step = max(1, len(descriptions) // FEWEST)
    while True:
        started = time.perf_counter()
        count = len(encode(descriptions[::step], lists[::step]))
        if (seconds := time.perf_counter() - started) > ENOUGH_SECONDS or step == 1:
            return count / seconds
        step = max(1, step // 4)
