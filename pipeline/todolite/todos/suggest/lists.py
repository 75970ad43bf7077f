"""Which of a person's lists a to-do belongs on."""

from collections.abc import Callable, Sequence

import numpy as np

from todolite.core.catch_alls import CATCH_ALLS
from todolite.todos.calibrated import centred
from todolite.todos.suggest.choice import adapted_weights, shares
from todolite.todos.suggest.evidence import Evidence, Texts, Wording, wording

MIN_CONFIDENCE = 0.5
FOLDS, TRIALS = 5, 400
USUAL_CENTRE = 60  # the encoder's own mean counts as so many of the person's to-dos
BLOCK = 512
ALL_STUDIED = 128  # to-dos. Of more, the last few wait until there are enough to adapt the weights again.


class Lists:
    def __init__(
        self,
        todos: Sequence[tuple[str, str]],
        encode: Callable[[Sequence[str]], np.ndarray],
        centre: np.ndarray,
        read: Callable[[str], Wording] = wording,
        adapted: dict[int, np.ndarray] | None = None,
    ) -> None:
        """`encode` embeds texts in the inbox, as a new to-do comes. A blank to-do only names its list.

        `adapted` keeps the weights, for the next `Lists` of this person.
        """
        filed = [todo for todo in dict.fromkeys(todos) if todo[1] not in CATCH_ALLS]
        self.names, self._encode = list(dict.fromkeys(name for _, name in filed)), encode
        if not self.names:
            return
        vectors = encode([*(text for text, _ in filed if text), *self.names])
        self._centre, members, labels, names = _known(filed, vectors, centre, read)
        self._evidence = Evidence(members, labels, names)
        studied, adapted = filed[: _rounded_down(len(filed))], {} if adapted is None else adapted
        if (key := hash(tuple(studied))) not in adapted:
            # Their texts open the texts' rows, and their lists open the names'.
            texts, lists = sum(bool(text) for text, _ in studied), len({name for _, name in studied})
            own = np.concatenate([vectors[:texts], vectors[-len(self.names) :][:lists]])
            adapted[key] = adapted_weights(_trials(*_known(studied, own, centre, read)[1:]))
        self._weights = adapted[key]

    def best(self, descriptions: Sequence[str]) -> list[tuple[str | None, float]]:
        """Each one's likeliest list and its probability, given that the right one may be none of them."""
        if not self.names:
            return [(None, 0.0)] * len(descriptions)
        vectors = centred(self._encode(descriptions), self._centre)
        answers: list[tuple[str | None, float]] = []
        for start in range(0, len(descriptions), BLOCK):
            block = slice(start, start + BLOCK)
            lists, features = self._evidence.features(Texts.of(descriptions[block], vectors[block]))
            for own, chances in zip(lists, shares(features, self._weights), strict=True):
                answers.append((self.names[own[chances.argmax()]], float(chances.max())))
        return answers


def _rounded_down(count: int) -> int:
    """To four binary digits, which leaves out less than a ninth."""
    return count if count < ALL_STUDIED else count - count % 2 ** (count.bit_length() - 4)


def _known(
    filed: Sequence[tuple[str, str]], vectors: np.ndarray, usual: np.ndarray, read: Callable[[str], Wording]
) -> tuple[np.ndarray, Texts, np.ndarray, Texts]:
    """The centre, the members, their lists and the names. `vectors` are the members', then the names'."""
    numbers = {name: at for at, name in enumerate(dict.fromkeys(name for _, name in filed))}
    texts = [text for text, _ in filed if text]
    labels = np.array([numbers[name] for text, name in filed if text], int)
    centre = (vectors.sum(0) + USUAL_CENTRE * usual) / (int(vectors.any(1).sum()) + USUAL_CENTRE)
    own, of_names = np.split(centred(vectors, centre), [len(texts)])
    names = Texts.of(list(numbers), of_names, read)._replace(prefixes=[{name} for name in numbers])
    return centre, Texts.of(texts, own, read), labels, names


def _trials(members: Texts, labels: np.ndarray, names: Texts) -> list[tuple[np.ndarray, np.ndarray]]:
    """File some of the person's own to-dos as if they were new: their features, and which list is right."""
    order, trials = np.random.default_rng(0).permutation(len(labels)), []
    size = min(TRIALS, -(-len(labels) // FOLDS))
    for start in range(0, min(TRIALS, len(labels)), max(size, 1)):
        new = order[start : start + size]
        known = np.setdiff1d(order, new)
        lists, features = Evidence(members.take(known), labels[known], names).features(members.take(new))
        trials.append((features, lists == labels[new, None]))
    return trials
