"""What the wording of a to-do without a verb says about putting one before it."""

import re
from collections.abc import Sequence

from todolite.core.catch_alls import names_a_subject
from todolite.core.clauses import PREPOSITIONS, TIME_WORDS
from todolite.core.titles import parts
from todolite.core.verbs import is_verb_before_a_phrase, opens_a_command
from todolite.syntax.parse.word_classes import is_mostly_a_verb

MAX_WORDS = 4  # in a longer phrase, one noun says too little
_AREAS_OF_LIFE = {"home", "house", "household", "family", "kids", "personal", "life", "errands", "chores"}
_AREAS_OF_LIFE |= {
    "health",
    "finance",
    "finances",
    "money",
    "school",
    "homework",
    "college",
    "university",
    "uni",
}
_FINITE = r"is|are|was|were|has|have|does|did|should|must|can|cannot|will|\w+n't|doesnt|isnt|not \w+ing"
_CLAUSE = re.compile(
    rf"\b({_FINITE}|be|not|dont|no longer|now|when|if|while|after|before|that|which|so|instead|only|also"
    r"|always|never|uses?|using|needs)\b"
)
_PHRASE_END = re.compile(rf"[(@]|({'|'.join(sorted(PREPOSITIONS))}|regarding|concerning|into)[.:]?$")
_CODE = re.compile(r"[_`<>{}=$#\\|]|\w\.[a-z]|\(\)|--|::")
_SOFTWARE = re.compile(
    r"\b(api|ui|ux|cli|css|html|js|json|yaml|url|http|dom|sdk|ci|e2e|config\w*|deps|dependenc\w+|repo|git"
    r"|backend|frontend|server|browser|plugin|webhook|endpoint|token|cache|queue|regex|lint\w*|debug|build"
    r"|async|callback|tooltip|navbar|modal|dialog|widget|component|ssh|ssl|oauth|auth|env|sql|db|dev|prod"
    r"|staging|default|custom|unit|types|typings|core|bugs?|errors?|refactor\w*)\b"
)


def first_phrase(words: Sequence[str]) -> list[str]:
    """The words before the first preposition or aside, without dates and numbers."""
    ends = (at for at, word in enumerate(words) if at and _PHRASE_END.match(word))
    return _content(words[: next(ends, len(words))])


def may_open_with_verb(words: Sequence[str]) -> bool:
    """One that the parser was not sure of."""
    first, rest = words[0], words[1:]
    if len(rest) < 2 or rest[0] in PREPOSITIONS or opens_a_command(first, rest) is not None:
        return False
    return is_mostly_a_verb(first) or is_verb_before_a_phrase(first)


def has_a_clause(text: str) -> bool:
    return bool(_CLAUSE.search(text))


def is_noun_phrase(words: Sequence[str]) -> bool:
    return not has_a_clause(" ".join(words)) and not may_open_with_verb(words)


def is_short(words: Sequence[str]) -> bool:
    """A few words and no clause."""
    text = re.sub(r"\(.*?\)", "", " ".join(words))
    return len(_content(text.split())) <= MAX_WORDS + ("for" in words) and not has_a_clause(text)


def is_about_software(text: str) -> bool:
    """Where a key, a class or a container is not the everyday one."""
    return bool(_CODE.search(text) or _SOFTWARE.search(text))


def is_everyday(description: str, list_name: str) -> bool:
    """Whether what is done with similar things is evidence of what to do with this one."""
    words = description.split()
    is_plain = is_short(words) and is_noun_phrase(words) and len(parts(description)) == 1
    return is_plain and not is_about_software(f"{description} {list_name}")


def has_own_subject(list_name: str) -> bool:
    """Whether a noun may have another sense there, as "card" has on "dashboard"."""
    return names_a_subject(list_name) and list_name not in _AREAS_OF_LIFE


def _content(words: Sequence[str]) -> list[str]:
    stripped = (word.strip('.,:;!?()"') for word in words)
    return [word for word in stripped if word not in TIME_WORDS and word[:1].isalpha()]
