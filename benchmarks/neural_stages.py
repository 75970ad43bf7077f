"""Time spaCy, COMET and frames on two samples ten times apart, and project their times for a million texts.

Run it in a finished project: python path/to/benchmarks/neural_stages.py
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import large_corpus

from todolite.engine.artifacts import read_table
from todolite.engine.params_file import load_params
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import label_commonsense
from todolite.labels.frames.identify import label_frames, load_identifier
from todolite.readers.registry import read_todos
from todolite.stages import paths
from todolite.syntax.parse.analysis import load_tagger, parse_texts
from todolite.syntax.parse.imperatives import is_known_verb


def main() -> None:
    params = load_params()
    with TemporaryDirectory() as scratch:
        large_corpus.write_corpus(file := Path(scratch, "corpus.csv"), 600_000)
        descriptions = list(dict.fromkeys(todo.description for todo in read_todos(file)))[::-1]
    phrases = [(text, verb) for text in descriptions if is_known_verb(verb := text.split()[0])]
    reader, ngrams = load_tagger(params.spacy.model), read_table(paths.NGRAMS)
    teacher, frames = Teacher(paths.TEACHER), load_identifier(paths.FRAME_MODEL, params)
    stages = {
        "parse": (lambda size: parse_texts(descriptions[:size], reader, ngrams, params.parse), 1000),
        "commonsense": (
            lambda size: label_commonsense(dict(phrases[:size]), teacher, params.commonsense),
            100,
        ),
        "frames": (lambda size: label_frames(dict(phrases[:size]), frames, params.frames), 400),
    }
    for name, (work, small) in stages.items():
        work(10)
        seconds = []
        for size in (small, 10 * small):
            started = time.perf_counter()
            work(size)
            seconds.append(time.perf_counter() - started)
        print(
            f"{name}: {seconds[0]:.1f} s for {small:,} texts, and {seconds[1]:.1f} s for {10 * small:,};",
            end=" ",
        )
        print(f"projected for a million: {seconds[1] * 1e6 / (10 * small) / 60:.0f} minutes")


if __name__ == "__main__":
    main()
