import shutil
from collections import Counter

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import BartConfig, BartForConditionalGeneration, BartTokenizer

from todolite import TodoliteError
from todolite.core.memo import Memo
from todolite.labels.commonsense.filters import filter_answers
from todolite.labels.commonsense.generator import Answer, Teacher
from todolite.labels.commonsense.labelling import label_commonsense
from todolite.labels.teacher.build import convert_published, train_teacher
from todolite.labels.teacher.prompts import as_event
from todolite.labels.teacher.tuples import read_tuples
from todolite.params import CommonsenseParams, TeacherParams

TAILS = {
    ("PersonX buys milk", "xNeed"): ["to find cash"],
    ("PersonX buys milk", "xIntent"): ["to eat cereal"],
    ("PersonX calls mom", "xNeed"): ["to dial"],
    ("PersonX calls mom", "xIntent"): ["none"],
}
VERBS = {"buy milk": "buy", "call mom": "call"}


@pytest.fixture(scope="module")
def bart(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bart")
    pieces = ByteLevelBPETokenizer()
    texts = [text for (head, _), tails in TAILS.items() for text in (head, *tails)] * 2
    pieces.train_from_iterator(texts, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    pieces.save_model(str(folder))
    (tokenizer := BartTokenizer.from_pretrained(folder)).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    halves = {f"{half}_{key}": size for half in ("encoder", "decoder") for key, size in sizes.items()}
    config = BartConfig(vocab_size=len(tokenizer), d_model=64, init_std=0.1, dropout=0, **halves)
    BartForConditionalGeneration(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def teacher(bart, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher") / "model"
    train_teacher(
        bart, TAILS, Counter(), TeacherParams(precision="fp32", epochs=120, learning_rate=0.005), folder
    )
    return folder


def best_answers(folder):
    table, _ = label_commonsense(VERBS, Teacher(folder), CommonsenseParams(filters=[]))
    assert set(table["rank"].to_pylist()) == {1, 2, 3}
    return [[row["generation"]] for row in table.to_pylist() if row["rank"] == 1]


def test_a_fine_tuned_teacher_gives_back_its_tuples(teacher):
    assert best_answers(teacher) == list(TAILS.values())


def test_a_published_checkpoint_is_asked_in_the_official_format(bart, tmp_path):
    with pytest.raises(TodoliteError, match="lacks xNeed"):
        convert_published(bart, "plain", tmp_path / "teacher")
    tokenizer, model = BartTokenizer.from_pretrained(bart), BartForConditionalGeneration.from_pretrained(bart)
    tokenizer.add_tokens(["xNeed", "xIntent"])
    model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    # As its authors' tokenizer did: each side of the relation by itself, and a space before the head.
    pieces = [
        [*tokenizer.tokenize(f" {head}"), relation, *tokenizer.tokenize("[GEN]")] for head, relation in TAILS
    ]
    ids = [tokenizer.convert_tokens_to_ids(["<s>", *each, "</s>"]) for each in pieces]
    prompts = tokenizer.pad({"input_ids": ids}, return_tensors="pt")
    labels = tokenizer([tail for (tail,) in TAILS.values()], padding=True, return_tensors="pt")["input_ids"]
    optimizer = torch.optim.Adam(model.parameters(), 0.003)
    for _ in range(100):
        optimizer.zero_grad()
        model(**prompts, labels=labels).loss.backward()
        optimizer.step()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "comet")
    convert_published(tmp_path / "comet", "comet", tmp_path / "teacher")
    assert best_answers(tmp_path / "teacher") == list(TAILS.values())
    teacher = Teacher(tmp_path / "teacher")
    asked = (teacher.card.prompts[relation].format(head=head) for head, relation in TAILS)
    assert [teacher._tokenizer.encode(prompt).ids for prompt in asked] == ids


def test_a_head_can_be_asked_about_as_it_was_written(teacher, monkeypatch):
    heads = set()
    monkeypatch.setattr(
        Teacher, "answer", lambda _, asked, *rest: [heads.add(head) or [] for head, _ in asked]
    )
    label_commonsense(VERBS, Teacher(teacher), CommonsenseParams(as_events=False))
    assert heads == set(VERBS)


def test_a_question_left_without_answers_is_asked_with_a_wider_beam(teacher):
    table, dropped = label_commonsense(
        VERBS, Teacher(teacher), CommonsenseParams(beams=1, top=1, min_probability=0)
    )
    assert table["source"].to_pylist() == ["beam", "beam", "beam", "wider_beam"]
    assert "none" not in table["generation"].to_pylist()
    assert dropped["none"] >= 2  # one from each search


def test_an_unsure_answer_is_counted_and_gives_way_to_the_usual_one(teacher):
    verbs, params = {"fix login bug": "fix", "qwerzl": None}, CommonsenseParams(min_probability=0.9999999)
    table, dropped = label_commonsense(verbs, Teacher(teacher), params)
    assert [(row["text"], row["relation"], row["source"]) for row in table.to_pylist()] == [
        ("fix login bug", "xNeed", "task_kind"),
        ("fix login bug", "xIntent", "task_kind"),
    ]
    assert 0 < dropped["unsure"] <= 4 * params.beams  # no wider beam was tried
    assert {row[0] for row in dropped.samples()["unsure"]} <= set(verbs)
    assert not label_commonsense(verbs, Teacher(teacher), params.model_copy(update={"task_kinds": False}))[0]


def test_a_sure_answer_is_kept(teacher):
    table, _ = label_commonsense({"buy milk": "buy"}, Teacher(teacher), CommonsenseParams())
    assert table["generation"].to_pylist() == ["to find cash", "to eat cereal"]


def test_cached_answers_need_no_model(teacher, tmp_path):
    copy, questions = shutil.copytree(teacher, tmp_path / "teacher"), list(TAILS)
    answers = Teacher(copy, Memo(tmp_path / "cache")).answer(
        questions[:3], 3, CommonsenseParams(max_tokens=8)
    )
    (copy / "model.bin").unlink()
    assert (
        Teacher(copy, Memo(tmp_path / "cache")).answer(questions[:3], 3, CommonsenseParams(max_tokens=8))
        == answers
    )
    for asked, beams, refresh in [(4, 3, False), (3, 2, False), (3, 3, True)]:
        with pytest.raises(RuntimeError, match=r"model\.bin"):
            Teacher(copy, Memo(tmp_path / "cache", refresh)).answer(
                questions[:asked], beams, CommonsenseParams(max_tokens=8)
            )


def test_echoes_non_answers_and_rewordings_are_dropped():
    texts = [
        "to buy some berries",
        "none",
        "to go to the store",
        "to get to a store",
        "going shopping",
        "to shop",
    ]
    answers = [Answer(text, 0) for text in texts]
    kept, dropped = filter_answers("personx buys berries", answers, CommonsenseParams())
    assert [answer.text for answer in kept] == ["to go to the store", "going shopping"]
    assert Counter(reason for reason, *_ in dropped) == {"echo": 1, "none": 1, "rewording": 2}
    assert filter_answers("personx buys berries", answers, CommonsenseParams(filters=[]))[0] == answers


@pytest.mark.parametrize(
    ("completion", "verb", "event"),
    [
        ("wash my car", "wash", "PersonX washes PersonX's car"),
        ("tidy up tidy drawer", "tidy up", "PersonX tidies up tidy drawer"),
        ("pay rent", "pay", "PersonX pays rent"),
        ("almond milk", None, "almond milk"),
    ],
)
def test_completions_are_written_as_events(completion, verb, event):
    assert as_event(completion, verb) == event


def test_tuples_are_cleaned_counted_and_checked(tmp_path):
    file = tmp_path / "tuples.tsv"
    file.write_text("PersonX naps\txNeed\tTo Lie Down.\nPersonX naps\txIntent\tNone\nbed\tAtLocation\troom\n")
    tally = {"used": 1, "no_answer": 1, "other_relation": 1}
    assert read_tuples([[file]], None) == ({("PersonX naps", "xNeed"): ["to lie down"]}, tally)
    file.write_text('"PersonX naps"\t"xNeed"\t"a ""big"" bed"\t0.9\nPersonX naps\txNeed\t"to yawn\n')
    assert read_tuples([[file]], None)[0] == {("PersonX naps", "xNeed"): ['a "big" bed', '"to yawn']}
    file.write_text("PersonX naps,xNeed,to lie down\n")
    with pytest.raises(TodoliteError, match="line 1"):
        read_tuples([[file]], None)


def test_each_shard_writes_a_cache_of_its_own_until_they_are_gathered(tmp_path):
    whole = Memo(tmp_path / "a cache")
    whole.look_up(["old"], lambda keys: [b"0"])
    before = whole.file.read_bytes()
    for shard, key in enumerate("ab"):
        assert whole.part(shard).look_up(["old", key], lambda keys: map(str.encode, keys)) == [
            b"0",
            key.encode(),
        ]
    assert whole.file.read_bytes() == before
    whole.gather_parts()
    assert list(tmp_path.iterdir()) == [whole.file]
    assert whole.part(7).look_up(["a", "b"], None) == [b"a", b"b"]


def test_an_answer_does_not_depend_on_the_other_prompts_of_its_shard(smoke):
    teacher, params = Teacher(smoke / "models/teacher"), CommonsenseParams(max_tokens=6)
    questions = [(f"PersonX buys {'fresh ' * (at % 3)}milk {at}", "xNeed") for at in range(9)]
    assert teacher.answer(questions, 3, params)[::4] == [
        teacher.answer([each], 3, params)[0] for each in questions[::4]
    ]


def test_a_fine_tuned_teacher_writes_only_the_tokens_of_its_tails(teacher):
    [beams] = Teacher(teacher).answer([("PersonX buys milk", "xNeed")], 16, CommonsenseParams())
    assert set("".join(beam.text for beam in beams)) <= set(" ".join(tail for (tail,) in TAILS.values()))
