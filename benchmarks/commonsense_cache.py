"""Time labelling a corpus that has grown by 1%, against labelling it from scratch.

Run it in a finished project: python path/to/benchmarks/commonsense_cache.py
"""

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from todolite.core.memo import Memo
from todolite.engine.params_file import load_params
from todolite.labels.commonsense.filters import ideas
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import label_commonsense
from todolite.labels.completions.completion import main_verbs
from todolite.stages.paths import COMPLETIONS, TEACHER

SIZE = 2000


def main() -> None:
    params = load_params().commonsense
    everything = list(main_verbs(COMPLETIONS))
    grown = random.Random(0).sample(everything, min(len(everything), SIZE + SIZE // 100))
    with TemporaryDirectory() as scratch:
        teacher = Teacher(TEACHER, Memo(Path(scratch, "cache")))
        teacher.answer([("PersonX warms up", "xNeed")], 1, params)

        def seconds(completions: list[tuple[str, str | None]]) -> float:
            ideas.cache_clear()  # as in a new process
            started = time.perf_counter()
            label_commonsense(dict(sorted(completions)), teacher, params)
            return time.perf_counter() - started

        first, second = seconds(grown[: len(grown) * 100 // 101]), seconds(grown)
    print(f"from scratch {first:.1f} s; after adding 1%, {second:.2f} s: {second / first:.1%} of the time")


if __name__ == "__main__":
    main()
