"""The list measures on real lists, in English and in other languages."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from pages import best_in_bold, decimal, table
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from work import Work

from todolite import Encoder, Todos
from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise
from todolite.engine.params_file import load_params
from todolite.evaluation.list_measures import Embed, Owner, list_measures
from todolite.evaluation.real_lists import KINDS, read_lists
from todolite.evaluation.resampling import with_interval
from todolite.params import RIVALS
from todolite.stages.paths import ENCODER

TFIDF, MAX_TERMS = "TF-IDF of characters", 5000
MEASURES = ["neighbours", "filing", "search", "mean"]
MARGIN = "± of a score"


def measure_real_lists(work: Work) -> list[dict]:
    encoders = {name: Encoder.load(folder).encode for name, folder in work.models().items()}
    encoders |= {each.name: work.rival(each.model) for each in RIVALS}
    kinds = read_lists(work.lists, "report").groupby("kind", sort=False)
    return [row | {"kind": kind} for kind, rows in kinds for row in _scores(rows, encoders)]


def measure_languages(work: Work) -> dict:
    project = work.project("multilingual")
    foods = pd.read_csv(work.lists / "groceries.csv", keep_default_na=False).query("user != 'en'")
    foods[["description", "list"]] = foods[["description", "list"]].map(normalise)
    foods = foods[foods.key.map(text_hash) % 2 == 1].drop_duplicates(["user", "description"])
    reminders = pd.read_csv(work.lists / "reminders-parallel.csv")
    encoder, base = Encoder.load(project / ENCODER), load_params(project / "params.yaml").encoder.base
    encoders = {"todolite multilingual": encoder.encode, "its base": work.rival(base)}
    groups = Todos(foods.description, foods.list, users=foods.user, model=encoder).group()["group"]
    return {
        "lists": _scores(foods, encoders),
        "translations": {name: _translations_found(reminders, embed) for name, embed in encoders.items()},
        "supermarket": {"todolite multilingual": groups.to_pylist().count("supermarket") / len(foods)},
    }


def real_lists_table(figures: dict) -> str:
    scores = pd.DataFrame(figures["lists"])
    means = scores.query("measure == 'mean'")
    by_kind = means.pivot_table("score", "encoder", "kind", sort=False)[[*KINDS]]
    by_measure = scores.pivot_table("score", "encoder", "measure", sort=False)[MEASURES]
    cells = best_in_bold(by_kind.join(by_measure))
    cells.loc[MARGIN] = margins(means).groupby(means.kind).mean().map(decimal)
    return table(cells)


def languages_table(figures: dict) -> str:
    found, lists = figures["languages"], "Mean of the list measures"
    means = pd.DataFrame(found["lists"]).query("measure == 'mean'").set_index("encoder")
    scores = pd.DataFrame({lists: means.score, "Translation found": found["translations"]}, means.index)
    cells = best_in_bold(scores)
    cells['Grouped under "supermarket"'] = pd.Series(found["supermarket"]).map(decimal)
    cells.loc[MARGIN, lists] = decimal(margins(means).mean())
    return table(cells)


def margins(scores: pd.DataFrame) -> pd.Series:
    """Return half the width of each score's interval."""
    return (scores.high - scores.low) / 2


def _scores(rows: pd.DataFrame, encoders: Mapping[str, Embed]) -> list[dict]:
    """Score each encoder and TF-IDF on each list measure, as the mean over the owners."""
    found = (
        Owner.of(user, zip(own.description, own.list, strict=True)) for user, own in rows.groupby("user")
    )
    owners = list(filter(None, found))
    scores = {name: [list_measures(owner, embed) for owner in owners] for name, embed in encoders.items()}
    scores[TFIDF] = [list_measures(owner, _tfidf(owner)) for owner in owners]
    return [
        {"encoder": name, "measure": measure, **with_interval(np.mean([each[measure] for each in own], 0))}
        for name, own in scores.items()
        for measure in MEASURES
    ]


def _tfidf(owner: Owner) -> Embed:
    vectorizer = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), max_features=MAX_TERMS, dtype=np.float32
    )
    vectorizer.fit(owner.texts())
    return lambda texts: vectorizer.transform(texts).toarray()


def _translations_found(reminders: pd.DataFrame, embed: Embed) -> float:
    """Return how often a reminder's nearest English one has its words, over the other languages."""
    is_english, texts = (reminders.language == "en").to_numpy(), reminders.description.map(normalise)
    vectors, english = normalize(embed(list(texts))), texts[is_english].to_numpy()
    nearest = english[(vectors[~is_english] @ vectors[is_english].T).argmax(1)]
    right = reminders.key[~is_english].map(dict(zip(reminders.key[is_english], english, strict=True)))
    return float(np.mean((nearest == right)[right.notna()]))
