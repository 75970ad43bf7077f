import gzip

import pyarrow as pa
import pytest

from todolite import TodoliteError
from todolite.store import Store
from todolite.syntax.ngrams import count_ngrams, merge_counts
from todolite.syntax.parse.correction import TagFrequencies
from todolite.syntax.sentences import depcc_sentences, text_sentences


def tagged(*sentences):
    return [
        tuple(zip(*(pair.split("/") for pair in sentence.split()), strict=True)) for sentence in sentences
    ]


def counted(shards, min_count):
    counts = pa.concat_tables(table for shard in shards for table in count_ngrams(shard))
    return pa.concat_tables(merge_counts(Store(), counts, min_count))


def test_rare_tokens_are_judged_across_shards():
    sentences = tagged("book/VB a/DT flight/NN", "a/DT book/NN")
    table = counted([[sentence] for sentence in sentences], min_count=2)
    assert {(" ".join(row["tokens"]), " ".join(row["tags"])): row["count"] for row in table.to_pylist()} == {
        ("book", "VB"): 1,
        ("book", "NN"): 1,
        ("a", "DT"): 2,
        ("<oov>", "NN"): 1,
        ("book a", "VB DT"): 1,
        ("a book", "DT NN"): 1,
        ("a <oov>", "DT NN"): 1,
        ("book a <oov>", "VB DT NN"): 1,
    }
    assert table == counted([sentences], min_count=2)


@pytest.mark.parametrize(
    ("tokens", "trust", "expected"),
    [
        ("water plants", 1, "VB NNS"),
        ("water plants", 9, "NN NNS"),
        ("water bills", 1, "NN NNS"),
        ("zorina quux", 0, "NN NNS"),
    ],
)
def test_a_much_more_frequent_tag_sequence_replaces_the_taggers(tokens, trust, expected):
    sentences = tagged(*["water/VB plants/NNS", "water/NN bills/NNS"] * 30)
    frequencies = TagFrequencies(counted([sentences], 2), [tokens.split()])
    assert frequencies.correct(tokens.split(), ["NN", "NNS"], trust) == expected.split()


def test_depcc_files_are_read_and_bad_ones_named(tmp_path):
    file = tmp_path / "part.gz"
    rows = [f"{at}\t{word}\t{word}\tNN\tNN\t\t0\tdep\t_\tO" for at, word in enumerate(["#", "one"])]
    whole = gzip.compress("\n".join(["# text = # one", *rows, "", "# text = one", rows[1]]).encode())
    file.write_bytes(whole)
    assert list(depcc_sentences(file, "part")) == ["# one", "one"]
    for content, cause in [(whole[:-9], "whole gzip"), (gzip.compress(b"just words"), "line 1")]:
        file.write_bytes(content)
        with pytest.raises(TodoliteError, match=cause):
            list(depcc_sentences(file, "part"))


def test_plain_text_is_split_into_sentences(tmp_path):
    (tmp_path / "text.txt").write_text("Mow the lawn. Then rest.\r\n\r\nSweep up")
    assert list(text_sentences(tmp_path / "text.txt")) == ["Mow the lawn.", "Then rest.", "Sweep up"]
