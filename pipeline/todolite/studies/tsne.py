"""The paper's figure 2: do two ways of writing the same to-do land together?"""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from sklearn.manifold import TSNE
from sklearn.preprocessing import normalize

from todolite.evaluation.tasks import Encode

OBJECTS = {
    "buy": "apples bacon bagels bananas basil beans bread broccoli butter carrots cereal cheese coffee "
    "eggs flour garlic grapes honey lemons lettuce milk oats onions pasta rice salmon spinach sugar yogurt",
    "call": "aisha alex anna ben carlos chris dad dana david elena emma grandma hana ivan james jin kate "
    "laura leo maria mike mom nina omar paul priya sam sarah tom",
}
GENERIC_LISTS = ("to do", "reminders")


def tsne_points(encoders: Mapping[str, Encode]) -> pa.Table:
    """Each encoder's t-SNE of "buy milk" on a generic list and "milk" on "to buy", and likewise for calls."""
    todos: list[dict[str, Any]] = [
        {"description": description, "list": name, "verb": verb, "verb_in_list": description == item}
        for verb, items in OBJECTS.items()
        for item in items.split()
        for description, name in [(item, f"to {verb}"), *((f"{verb} {item}", each) for each in GENERIC_LISTS)]
    ]
    rows = []
    for name, encode in encoders.items():
        vectors = encode([todo["description"] for todo in todos], [todo["list"] for todo in todos])
        points = TSNE(random_state=0).fit_transform(normalize(vectors - vectors.mean(0))).tolist()
        rows += [todo | {"encoder": name, "x": x, "y": y} for todo, (x, y) in zip(todos, points, strict=True)]
    return pa.Table.from_pylist(rows)
