"""The lists whose names say nothing of what is on them."""

import re
import unicodedata

from todolite.core.normalise import DEFAULT_LIST

CATCH_ALLS = {DEFAULT_LIST, "to do", "todo", "to-do", "todos", "to do list", "tasks", "my tasks", "reminders"}
CATCH_ALLS |= {"today", "tomorrow", "this week", "next week", "later", "someday"}
CATCH_ALLS |= {"misc", "miscellaneous", "general", "other", "stuff", "random"}

_GENERAL = """inbox to do dos todo todos task tasks list lists reminder reminders thing things stuff item
    items misc miscellaneous general other others random default untitled unsorted uncategorized
    uncategorised unfiled unassigned none my the and or of for a all new main no project be
    have nice checklist google outlook emails assigned me step steps right follow ups"""
_STATE = """doing done in progress wip ongoing active current started not yet open closed complete completed
    finished backlog icebox queue queued triage ready up next on hold waiting pending blocked stuck
    paused deferred cancelled canceled archive archived old won't needs under awaiting action actions being
    working shipped resolved maybe someday planned scheduled selected delegated going reviewed
    approved rejected merged deployed released verified reply response"""
_URGENCY = """high medium low top priority priorities urgent important critical asap starred flagged p must
    should could"""
_TIME = """today tonight tomorrow yesterday now soon later upcoming overdue due this last day daily week
    weekly weekend month monthly year quarter q w wk sprint morning afternoon evening anytime monday tuesday
    wednesday thursday friday saturday sunday mon tue wed thu fri sat sun january february march april may
    june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec st
    nd rd th eventually sometime future short long term every recurring"""
_EMPTY_WORDS = frozenset(f"{_GENERAL} {_STATE} {_URGENCY} {_TIME}".split())
# As a whole name these are a board's columns, but "paper review" is a subject.
_COLUMNS = re.compile(
    r"((in|to|for|ready for|ready to|needs|under|awaiting|code) )?review|on deck|parking lot|brain ?dump"
    r"|work in progress|(in|ready for|ready to) (qa|test\w*|dev|development|deploy|release)"
    r"|(product|team|release) backlog"
)
_NUMBERED_PROJECT = re.compile(r"project \W?(\w|\d+)")
_STATE_SIGNS = "✅✔☑✓❌⏳⌛🚧📥📝📋⭐❗🔥"


def names_a_subject(list_name: str) -> bool:
    """False for a normalised name that only says when, how urgent or how far along: "today", "p1", "done"."""
    words = [word.removesuffix("'s") for word in re.findall(r"[^\W\d_]+(?:'[st]\b)?", list_name)]
    if not words:  # an emoji can name a subject, and a date or a rule cannot
        signs = {sign for sign in list_name if unicodedata.category(sign) == "So"}
        return bool(signs.difference(_STATE_SIGNS))
    if _NUMBERED_PROJECT.fullmatch(list_name):
        return True
    return not (_EMPTY_WORDS.issuperset(words) or _COLUMNS.fullmatch(" ".join(words)))
