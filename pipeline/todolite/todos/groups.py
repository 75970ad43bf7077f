"""Name the group that each to-do belongs to, from its facets."""

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.todos.calibrated import CalibratedEncoder

# The actions that take the same tools and the same frame of mind.
CONTEXTS = {
    "calls and messages": "call email contact schedule cancel",
    "money": "pay budget",
    "paperwork": "apply print file",
    "shopping": "buy",
    "errands": "collect deliver return post",
    "selling": "sell",
    "meetings and events": "meet attend",
    "housework": "clean tidy discard",
    "repairs and projects": "fix install paint hire",
    "garden": "garden",
    "cooking": "cook",
    "care and exercise": "care exercise",
    "travel": "pack travel",
    "desk work": "write review update",
    "study and planning": "study research plan",
    "reading and watching": "read enjoy",
    "notes": "note",
}
MIN_PROBABILITY, SURELY_AT_WORK = 0.3, 0.75


def group_names(model: CalibratedEncoder, vectors: np.ndarray) -> tuple[list[str], list[float]]:
    """A place for a to-do that takes a trip there, and else a kind of action; "" where neither is likely."""
    values, facets = model.facet_values, model.facets(vectors)
    if not {"action", "setting", "place"} <= values.keys():
        raise TodoliteError(
            "Groups come from the facets, and this encoder has none. In params.yaml, give "
            "`train.task_weights.facets` and the facets under `export` weights above 0, and run it again."
        )
    places = [place.replace("_", " ") for place in values["place"]]
    trips = facets["place"] * np.not_equal(places, "none")
    is_trip = (trips.max(1) > MIN_PROBABILITY) & (
        facets["setting"].argmax(1) == values["setting"].index("out")
    )
    contexts = (
        facets["action"] @ np.array([np.isin(values["action"], each.split()) for each in CONTEXTS.values()]).T
    )
    at_work = facets["setting"][:, values["setting"].index("work")] > SURELY_AT_WORK
    kinds = np.array(list(CONTEXTS), object)[contexts.argmax(1)]
    kinds = np.where(at_work & (kinds != "desk work"), kinds + " at work", kinds)
    confidences = np.where(is_trip, trips.max(1), contexts.max(1))
    names = np.where(is_trip, np.array(places, object)[trips.argmax(1)], kinds)
    return np.where(confidences > MIN_PROBABILITY, names, "").tolist(), confidences.tolist()
