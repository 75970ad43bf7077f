"""Tell a statement from a command or a noun phrase, with no tagger."""

import re
from collections.abc import Sequence

PREPOSITIONS = {"for", "to", "with", "on", "in", "at", "from", "of", "about", "by", "re"}
TIME_WORDS = {"today", "tomorrow", "tonight", "am", "pm", "morning", "week", "weekly", "weekend", "due"}
TIME_WORDS |= {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "this", "next"}
TIME_WORDS |= {"january", "february", "march", "april", "may", "june", "july", "august", "september"}
TIME_WORDS |= {"october", "november", "december"}

_SUBORDINATE = re.compile(
    r" (that|which|so|where|whether|because|until|as|since|why|how|what|who|when|if|after|before|while"
    r"|once|unless|ensur\w+|sure|and then) |[,;:(]| --? "
)
_PREDICATE = re.compile(
    r" (is|are|was|were|has|does|did|should|must|cannot|[a-z]+n't|(ca|do|does|is|wo)nt|do not|not working"
    r"|(fails?|crashes|hangs|freezes|failing|working)(?= (on|in|with|to|for|at|\w+ly)\b| ?\.?$)|failed to"
    r"|(causes|causing|throws|gives|takes too|brings up|results in|needs?(?= to | \w+ing\b))(?= )"
    r"|not(?= \w+ing\b))(?!\w)"
)


def main_clause(text: str) -> str:
    """Return a text up to its first subordinate clause or aside."""
    found = _SUBORDINATE.search(text)
    return text[: found.start()] if found else text


def is_a_statement(words: Sequence[str]) -> bool:
    """Whether the first word belongs to a subject: "search box not working", "saving causes a crash"."""
    return bool(_PREDICATE.search(main_clause(" ".join(words))))
