"""A to-do's completion, prerequisite and goal. No answer is better than a generic one."""

from todolite.core.catch_alls import names_a_subject
from todolite.core.titles import in_base_form, past_prefix
from todolite.core.verbs import after_openers, opens_a_command
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.suggest.kinds import known_things, needs_and_goals
from todolite.todos.suggest.opening import lacks_a_verb
from todolite.todos.wording import tokens

COLUMNS = ("completions", "prerequisites", "goals")


def spell_out(model: CalibratedEncoder, description: str, list_name: str) -> dict[str, list[str]]:
    """Spell out a normalised to-do. One that has its verb is its own completion, without its prefix."""
    task = past_prefix(description)
    completed = _completed(model, task, list_name)
    found = filter(any, map(needs_and_goals, [*completed, task]))
    return dict(zip(COLUMNS, (completed, *next(found, ([], []))), strict=True))


def _completed(model: CalibratedEncoder, description: str, list_name: str) -> list[str]:
    if command := in_base_form(description):
        return [command]
    words = after_openers(tokens(description))
    if opens_a_command(words[0], words[1:]):
        return [description]
    if not (lacks_a_verb(words, known_things()) and (opening := model.opening(description, list_name))):
        return []
    # With no list to go by, the decoder would buy anything that it does not know.
    text = f"{opening} {description}"
    return [text] if names_a_subject(list_name) or any(needs_and_goals(text)) else []
