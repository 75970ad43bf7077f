"""The texts whose topics every project learns, whatever its corpus."""

from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise
from todolite.labels.topics.nouns import nouns
from todolite.readers.tables.formats import read_columns
from todolite.starter.facets import FACET_FILES
from todolite.starter.lists import LIST_FILES
from todolite.starter.todos import TODO_FILES

BUG_TITLES, MAX_WORDS = 2000, 9


def general_texts() -> dict[str, str]:
    """Each text with its source, in an order of which any start is a fair sample."""
    files = {"starter_lists": LIST_FILES, "starter_facets": FACET_FILES, "starter_todos": TODO_FILES}
    found = dict.fromkeys(nouns(), "wordnet") | dict.fromkeys(_bug_titles(), "webtext")
    for source, own in files.items():
        rows = [row for file in own for row in read_columns(file, ["description", "list"])]
        found = {normalise(row["list"]): "starter_list_names" for row in rows} | found
        found |= {normalise(row["description"]): source for row in rows}
    return {text: found[text] for text in sorted(filter(None, found), key=text_hash)}


def _bug_titles() -> list[str]:
    from nltk.corpus import webtext

    titles = set(map(normalise, webtext.raw("firefox.txt").splitlines()))
    return sorted((each for each in titles if 2 < len(each.split()) <= MAX_WORDS), key=text_hash)[:BUG_TITLES]
