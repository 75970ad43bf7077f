import numpy as np
import pytest
from sklearn.metrics import average_precision_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import normalize

from todolite import TodoliteError
from todolite.core.hashing import text_hash
from todolite.evaluation.list_measures import Owner, list_measures
from todolite.evaluation.owners import table_owners

LISTS = ["garden", "home", "shop", "work"]
TODOS = [(f"{name} {at}", name) for at in range(15) for name in LISTS]
ALONE, HALVES = Owner.of("ann", TODOS), Owner.of("ann", TODOS[:28], TODOS[28:])


def encoder(noise):
    """A text's first word gives its direction."""

    def vector(text):
        random = np.random.default_rng(text_hash(text))
        return np.eye(8)[LISTS.index(text.split()[0])] + noise * random.normal(size=8)

    return lambda texts: np.array(list(map(vector, texts)))


def scores(owner, embed):
    return {measure: resampled[0] for measure, resampled in list_measures(owner, embed).items()}


def centred(embed):
    """The vectors of the to-dos and of the lists' names, and each to-do's list."""
    texts, lists = zip(*TODOS, strict=True)
    todos, names = normalize(embed(texts)), normalize(embed(LISTS))
    return normalize(todos - todos.mean(0)), normalize(names - todos.mean(0)), np.array(lists)


def mean_precision(queries, their_lists, vectors, lists):
    pairs = zip(queries, their_lists, strict=True)
    return np.mean([average_precision_score(lists == name, vectors @ query) for query, name in pairs])


def test_an_owner_alone_gets_scikit_learns_average_precision():
    (vectors, names, lists), found = centred(encoder(0.6)), scores(ALONE, encoder(0.6))
    others = ~np.eye(len(lists), dtype=bool)
    neighbours = [
        average_precision_score(lists[rest] == name, vectors[rest] @ vector)
        for vector, name, rest in zip(vectors, lists, others, strict=True)
    ]
    assert found["neighbours"] == pytest.approx(np.mean(neighbours))
    assert found["search"] == pytest.approx(mean_precision(names, LISTS, vectors, lists))
    assert found.pop("mean") == pytest.approx(np.mean(list(found.values())))


def test_new_to_dos_are_measured_against_the_known_ones():
    (vectors, names, lists), found = centred(encoder(0.6)), scores(HALVES, encoder(0.6))
    new, known = (vectors[:28], lists[:28]), (vectors[28:], lists[28:])
    centroids = [known[0][known[1] == name].mean(0) for name in LISTS]
    assert found["neighbours"] == pytest.approx(mean_precision(*new, *known))
    assert found["search"] == pytest.approx(mean_precision(names, LISTS, *new))
    nearest = KNeighborsClassifier(1, metric="cosine").fit(centroids, LISTS)
    assert found["filing"] == pytest.approx(nearest.score(*new))
    assert 0.3 < found["filing"] < 1


@pytest.mark.parametrize("owner", [ALONE, HALVES])
def test_a_perfect_encoder_scores_1_whatever_all_its_vectors_share(owner):
    found = scores(owner, lambda texts: encoder(0.01)(texts) + 5)
    assert found == pytest.approx(dict.fromkeys(["neighbours", "filing", "search", "mean"], 1))


def test_an_encoder_that_sees_nothing_scores_chance_though_the_rows_are_in_order():
    lopsided = Owner.of("ann", sorted(TODOS + [(f"garden {at}", "garden") for at in range(15, 100)]))
    found = scores(lopsided, lambda texts: np.tile([1.0, 0.0], (len(texts), 1)))
    assert found["filing"] == pytest.approx(1 / 4), "each list counts the same"
    assert found["search"] == pytest.approx(1 / 4, abs=0.07)


def test_an_owner_keeps_each_description_once_on_the_lists_that_can_be_measured():
    unusable = [(f"chore {at}", "today") for at in range(9)] + [(f"film {at}", "films") for at in range(3)]
    assert Owner.of("ann", [*TODOS, *TODOS, *unusable]).new == TODOS
    assert Owner.of("ann", TODOS[:30]) and not Owner.of("ann", TODOS[:29])
    assert not Owner.of("ann", [todo for todo in TODOS if todo[1] in LISTS[:2]])
    films = [(f"film {at}", "films") for at in range(5)]
    assert Owner.of("ann", TODOS[:28] + films, TODOS[28:]) == HALVES, "no known to-do is on that list"


def test_a_table_is_read_as_the_corpus_is(tmp_path):
    rows = [f"{text.upper()},{name.title()},{user}" for text, name in TODOS for user in ("Ann", "ann")]
    (file := tmp_path / "lists.csv").write_text("\n".join(["title,list,user", *rows, "milk,shop,bo"]))
    [ann] = table_owners(file)
    assert (ann.name, sorted(ann.new), ann.known) == ("ann", sorted(TODOS), [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title\n" + "\n".join(text for text, _ in TODOS), "has no owner with 30 to-dos.*evaluate.tables"),
        ("title,list\n", ""),
        ('title,list\n"milk,shop\neggs,shop\n', ""),
    ],
    ids=["no lists", "no rows", "open quote"],
)
def test_a_bad_table_is_named(tmp_path, content, message):
    (file := tmp_path / "lists.csv").write_text(content)
    with pytest.raises(TodoliteError, match=f"lists.csv.*{message}"):
        table_owners(file)
