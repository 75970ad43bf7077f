import pyarrow as pa
import pytest

from todolite.labels.corrections import JUDGED_SCHEMA
from todolite.labels.dataset import build_dataset
from todolite.params import DatasetParams
from todolite.store import CHUNK, Store


def build(held_out=(), **params):
    verbless = [(f"item {n}", name) for n in range(5) for name in ("shop", "inbox")]
    specified = [(f"fix thing {n}", "home") for n in range(30)]
    completions = [
        {"description": text, "list": name, "completion": completion, "confidence": 0.5, "rank": rank}
        for text, name in verbless + specified
        for rank, completion in enumerate(("buy it", "get it"), 1)
    ]
    commonsense = [("buy it", "xNeed", "cash"), ("get it", "xNeed", "cash"), ("get it", "xIntent", "own it")]
    commonsense += [("get it", "xNeed", "a bag")]
    frames = [("buy it", "Buying", ["Buyer"], ["Theme", "Time"]), ("get it", "Getting", ["Theme"], ["Time"])]

    def table(rows, *names):
        return pa.table(list(zip(*rows, strict=True)), names=names)

    (store := Store()).add(
        todos=table([*verbless, *specified, ("qwerzl", "inbox")], "description", "list"),
        parsed=table(
            [*dict.fromkeys([*dict(verbless), "qwerzl"]).items(), *((text, "fix") for text, _ in specified)],
            "text",
            "verb",
        ),
        completions=pa.Table.from_pylist(completions),
        commonsense=table(
            [(*row, 1, "beam") for row in commonsense], "text", "relation", "generation", "rank", "source"
        ),
        frames=table(
            [(*row, "identifier") for row in frames],
            "text",
            "frame",
            "core_elements",
            "noncore_elements",
            "source",
        ),
        judged_commonsense=JUDGED_SCHEMA.empty_table(),
        judged_frames=JUDGED_SCHEMA.empty_table(),
        held_out=pa.table({"description": pa.array(held_out, pa.string())}),
    )
    dataset, dropped = build_dataset(store, DatasetParams(**params))
    return pa.concat_tables(dataset).to_pylist(), dict(+dropped)


def test_a_to_do_gets_the_union_of_its_completions_labels():
    row = build()[0][0]
    assert (set(row["needs"]), row["intents"]) == ({"cash", "a bag"}, ["own it"])
    assert (row["core_elements"], row["noncore_elements"]) == (["Buyer", "Theme"], ["Time"])


@pytest.mark.parametrize(("balance", "kept"), [("weight", 40), ("sample", 20)])
def test_both_kinds_of_to_do_count_equally(balance, kept):
    rows, dropped = build(balance=balance)
    assert (len(rows), dropped) == (kept, {"no_completion": 1} | ({"balanced_out": 20} if kept < 40 else {}))
    for kind in (True, False):
        assert sum(row["weight"] for row in rows if row["specified"] == kind) == pytest.approx(kept / 2)


@pytest.mark.parametrize("seed", range(5))
def test_no_description_is_on_both_sides(seed):
    rows, _ = build(validation_share=0.5, seed=seed)
    train, validation = (
        {row["description"] for row in rows if row["split"] == side} for side in ("train", "validation")
    )
    assert (len(train), len(validation), train & validation) == (18, 17, set())


def test_a_held_out_description_is_neither_an_example_on_any_list_nor_a_completion():
    rows, dropped = build(["item 0", "qwerzl", "get it"])
    assert "item 0" not in {row["description"] for row in rows}
    assert {(*row["completions"], *row["intents"]) for row in rows} == {("buy it",)}
    assert (len(rows), dropped) == (38, {"held_out": 3})


def test_the_size_of_a_chunk_changes_nothing(monkeypatch):
    whole = build()
    monkeypatch.setattr("todolite.store.CHUNK", 3)
    assert build() == whole


def test_chunks_have_one_size_whatever_duckdbs_threads_make():
    chunks = Store().tables("SELECT range FROM range(300000) ORDER BY hash(range)")
    assert list(map(len, chunks)) == [CHUNK] * (300_000 // CHUNK) + [300_000 % CHUNK]
