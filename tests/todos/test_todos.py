import shutil

import pytest

from todolite import TodoliteError, Todos

LISTS = {
    "Costco": ["milk", "eggs", "Bananas", "cheddar", "paper towels"],
    "Bills": ["rent", "water bill", "electricity", "credit card"],
    "Calls": ["dentist", "grandma", "plumber about the leak"],
    "Today": ["buy milk", "yogurt"],
    "inbox": ["Milk frother", "vacuum the stairs"],
}


@pytest.fixture(scope="module")
def model(smoke):
    return smoke / "models/encoder"


@pytest.fixture(scope="module")
def todos(model):
    return Todos(*zip(*((text, name) for name in LISTS for text in LISTS[name]), strict=True), model=model)


def column(table, name="description"):
    return table[name].to_pylist()


def test_search_puts_whole_words_first(todos):
    found = todos.search("MILK", top=4)
    assert column(found, "match") == ["exact", "words", "words", "meaning"]
    assert set(column(found)[:3]) == {"milk", "buy milk", "Milk frother"}


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("banana", "Bananas"),
        ("dentsit", "dentist"),
        ("plumb", "plumber about the leak"),
        ("bill water", "water bill"),
    ],
)
def test_search_forgives_the_wording(todos, query, first):
    assert column(todos.search(query))[0] == first


def test_search_finds_by_list_and_by_meaning(todos):
    assert set(column(todos.search("costco", top=5))) == set(LISTS["Costco"])
    assert [column(todos.search(query))[0] for query in ("fruit", "cheese")] == ["Bananas", "cheddar"]
    with pytest.raises(TodoliteError, match="some words"):
        todos.search("  ")


def test_a_weak_word_match_does_not_outrank_the_meaning(model):
    found = Todos(["carrots", "cardamom", "wash the vehicle", "call mom"], model=model).search("car")
    assert (column(found)[0], column(found, "match")[0]) == ("wash the vehicle", "meaning")
    assert column(found, "score") == sorted(column(found, "score"), reverse=True)


def test_long_texts_are_refused(todos, model):
    with pytest.raises(TodoliteError, match="1,001 characters"):
        todos.search("x" * 1001)
    for refused in (lambda: todos.suggest("x" * 10_001), lambda: Todos(["a"], ["x" * 10_001], model=model)):
        with pytest.raises(TodoliteError, match="row 1: a text has 10,001 characters"):
            refused()


def test_search_shows_repeats_once_and_blanks_never(model, tmp_path):
    (tmp_path / "a.csv").write_text(
        "title,list,done\ntrash,home,yes\nTrash,home,no\n,home,no\nrent,bills,no\n"
    )
    found = Todos.read(tmp_path / "a.csv", model=model).search("trash")
    assert (column(found), column(found, "repeats")) == (["Trash", "rent"], [2, 1])


def test_mistaken_arguments_are_refused(todos, model):
    with pytest.raises(TypeError, match="separately"):
        Todos([("milk", "costco")], model=model)
    with pytest.raises(ValueError, match="between 0 and 1"):
        todos.duplicates(50)


SAME = ["buy milk/today/milk/groceries", "pay rent/inbox/rent/bills", "tomatoes/shop/buy tomatos/inbox"]
DIFFERENT = [
    "call Anna/inbox/call Tom/inbox",
    "email Anna the quarterly report/inbox/email Tom the quarterly report/work",
    "buy bike/inbox/sell bike/inbox",
    "read chapter 3/today/chapter 4/school",
    "turn on heating/today/turn off heating/home",
    "/inbox//inbox",
    "🥛/shop/🍞/shop",
    "email Kirsten/work/email Kristen/work",
    "vitamin A/shop/vitamin D/shop",
    "learn C++/inbox/learn C#/inbox",
    "pack suitcase/inbox/unpack suitcase/inbox",
    "buy milk/inbox/don't buy milk/inbox",
    "move savings to checking/bank/move checking to savings/bank",
    "write report/client acme/write report/client globex",
]


def test_duplicates_are_the_same_task_of_the_same_user(model):
    pairs = [each.split("/") for each in SAME + DIFFERENT]
    texts, lists = ([pair[at] for pair in pairs for at in places] for places in ((0, 2), (1, 3)))
    users = [user for user in SAME + DIFFERENT for _ in range(2)]
    assert set(column(Todos(texts, lists, users=users, model=model).duplicates(), "user")) == set(SAME)
    assert not Todos(["milk", "milk"], users=["ann", "bo"], model=model).duplicates()


def test_repeats_are_paired_with_the_first_alone(model):
    found = Todos(["milk", "rent", "Milk", "milk "], ids=["a", "b", "c", "d"], model=model).duplicates()
    assert [*zip(column(found, "id"), column(found, "other_id"), strict=True)] == [("a", "c"), ("a", "d")]


def test_a_recurring_tasks_occurrences_are_no_duplicates(model, tmp_path):
    (tmp_path / "a.csv").write_text(
        "title,repeat,done\nbins,,yes\nbins,,yes\nbins,weekly,no\nrent,,yes\nrent,,no\n"
    )
    found = Todos.read(tmp_path / "a.csv", model=model).duplicates(clusters=True)
    assert found.select(["row", "cluster", "keep"]).to_pydict() == {
        "row": [6, 5],
        "cluster": [1, 1],
        "keep": [True, False],
    }


def test_an_empty_list_can_win_by_its_name(model):
    todos = Todos(["", "", "rent", "water bill"], ["Vegetables", "Films", "Bills", "Bills"], model=model)
    assert column(todos.suggest("leeks and spinach", min_confidence=0), "suggested_list") == ["Vegetables"]


def test_a_to_do_with_a_verb_is_never_given_another(todos):
    texts = [
        "implement dark mode",
        "rebase feature branch",
        "bump pillow",
        "fixed the gate",
        "car: change oil",
    ]
    found = todos.suggest(*texts, min_confidence=0)
    for each, text in zip(column(found, "completions"), texts, strict=True):
        assert each in ([], [text.removeprefix("car: ").replace("fixed", "fix")])


def test_text_that_the_encoder_cannot_read_is_counted_and_never_matched_by_meaning(model, caplog):
    todos = Todos(["ซื้อไข่ไก่", "ล้างรถ", "รดน้ำต้นไม้", "wash car", "pay rent"], model=model)
    assert column(todos.search("ไข่"), "match") == ["near"]
    assert column(todos.search("vehicle")) == ["wash car", "pay rent"]
    assert not todos.duplicates(0)
    assert (
        column(todos.predict("intent"), "intent")[:3]
        == column(todos.group().sort_by("row"), "group")[:3]
        == [None] * 3
    )
    warning, of_query = caplog.messages
    assert "query" in of_query
    assert "3 of the to-dos" in warning
    assert "--preset multilingual" in warning


def test_topics_are_each_users_own(model):
    texts = [*LISTS["Costco"][:4], *LISTS["Bills"], "", "milk"]
    found = Todos(texts, users=[*"a" * 9, "b"], model=model).group(by="topic").sort_by("row")
    groups = column(found, "group")
    assert len(set(groups[:4])) == len(set(groups[4:8])) == 1
    assert (groups[0] != groups[4], groups[8:]) == (True, [None, None])


def test_suggest_names_a_list_only_when_it_is_sure(todos):
    sure, unsure = todos.suggest("Gas bill", "learn the xylophone").to_pylist()
    assert (sure["description"], sure["suggested_list"], unsure["suggested_list"]) == (
        "Gas bill",
        "Bills",
        None,
    )
    assert unsure["confidence"] < 0.5 <= sure["confidence"] <= 1
    assert all(completion.endswith("gas bill") for completion in sure["completions"])
    assert all(sure[name] for name in ("prerequisites", "goals"))
    assert todos.suggest("learn the xylophone", min_confidence=0)["suggested_list"][0].as_py() in LISTS


def test_suggest_takes_the_unfiled_to_dos_and_one_users_lists(todos, model):
    assert column(todos.suggest()) == LISTS["Today"] + LISTS["inbox"]
    shared = Todos(["milk", "rent"], ["shop", "bills"], users=["ann@example.com", "bo"], model=model)
    with pytest.raises(TodoliteError, match="2 users"):
        shared.suggest("eggs")
    own = shared.only(user="Ann@example.com").suggest("tax", min_confidence=0).to_pylist()[0]
    assert own["suggested_list"] == "shop"
    assert "example" not in own["user"]


def test_group_keeps_every_to_do_and_each_group_together(todos):
    found = todos.group()
    assert sorted(column(found, "row")) == list(range(1, len(todos) + 1))
    groups = column(found, "group")
    assert groups == sorted(groups, key=lambda name: (name is None, -groups.count(name), name))
    assert all(groups.count(name) > 1 for name in groups if name)


def test_predict_applies_the_fitted_probes(todos, model, tmp_path):
    found = {row["description"]: row for row in todos.predict("intent", "place", "time").to_pylist()}
    assert (found["buy milk"]["intent"], found["vacuum the stairs"]["place"]) == ("buy", "home")
    assert all(0 < row["time_confidence"] <= 1 for row in found.values())
    with pytest.raises(TodoliteError, match="no probe 'colour'"):
        todos.predict("colour")

    shutil.copytree(
        model, tmp_path / "encoder", copy_function=lambda source, to: tmp_path.joinpath(to).symlink_to(source)
    )
    (tmp_path / "probes.json").write_text('{"format_version": 1, "encoder": "another", "probes": {}}')
    with pytest.raises(TodoliteError, match="another encoder"):
        Todos(["milk"], model=tmp_path / "encoder").predict()


def test_no_to_dos_give_empty_tables_with_the_usual_columns(todos):
    none = todos.only(done=True)
    for job in (
        lambda each: each.search("milk"),
        Todos.duplicates,
        lambda each: each.duplicates(clusters=True),
        lambda each: each.group("topic"),
        Todos.suggest,
        Todos.group,
        Todos.predict,
    ):
        assert (len(job(none)), job(none).schema) == (0, job(todos).schema)


def test_a_top_score_says_whether_there_is_anything_on_a_subject(todos):
    def top(query):
        return todos.search(query, top=1)["score"][0].as_py()

    assert max(map(top, ["orbital mechanics", "violin strings", "hang gliding", "load balancer"])) < 0.5
    assert min(map(top, ["costco", "bills", "dentsit", "dairy"])) > 0.5
