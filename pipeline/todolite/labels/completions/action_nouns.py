"""A verb from a word of the to-do that names the action: "passport renewal", "fixing login"."""

from todolite.core.clauses import PREPOSITIONS
from todolite.core.titles import in_base_form
from todolite.core.verbs import is_known_verb, is_particle, leading_verb
from todolite.labels.completions.completion import Completion
from todolite.labels.completions.wording import is_noun_phrase, is_short

ACTION_NOUNS = {
    **{verb: verb for verb in ("cancel", "update", "return", "change", "exchange", "check", "clean", "fix")},
    **{verb: verb for verb in ("tidy", "buy", "pay", "print", "sync", "switch", "swap", "move", "upgrade")},
    **{verb: verb for verb in ("revisit", "sell", "complete", "mop", "install", "rebuild", "redesign")},
    **{"renewal": "renew", "cancellation": "cancel", "removal": "remove", "disposal": "dispose of"},
    **{"setup": "set up", "creation": "create", "updates": "update", "returns": "return"},
    **{"renewals": "renew", "upgrades": "upgrade", "investigation": "investigate", "correction": "correct"},
}
# These name the action only before "of": "installation of the printer".
_BEFORE_OF = {"installation": "install", "conversion": "convert", "migration": "migrate", "review": "review"}
_BEFORE_OF |= {"implementation": "implement", "addition": "add", "deletion": "delete", "release": "release"}
_BEFORE_OF |= {"analysis": "analyse", "deployment": "deploy", "development": "develop", "design": "design"}
_BEFORE_OF |= {"demonstration": "demonstrate", "preparation": "prepare", "validation": "validate"}
_SIZES = {"minor", "small", "tiny", "major", "big", "quick", "more", "better", "some", "various", "another"}
_SIZES |= {"daily", "weekly", "monthly", "general", "further", "final", "initial", "misc", "bug"}


def by_opening(task: str) -> Completion | None:
    if not (command := in_base_form(task)):
        return None
    return Completion.by("action_noun", command, leading_verb(command), "it opens with an action")


def by_action_noun(text: str) -> Completion | None:
    first, *rest = words = text.split()
    if len(rest) > 1 and rest[0] == "of" and (verb := (ACTION_NOUNS | _BEFORE_OF).get(first)):
        found = Completion.by("action_noun", " ".join([verb, *rest[1:]]), verb, "it opens with an action")
        return found if is_noun_phrase(rest) else None
    if len(words) > 2 and is_known_verb(words[-2]) and is_particle(words[-2], words[-1]):
        verb, rest = " ".join(words[-2:]), words[:-2]
        linked = {"follow up": "follow up on", "sign up": "sign up for", "check in": "check in with"}
        verb = linked.get(verb, verb)
    elif len(words) > 2 and words[-2] == "to" and words[-3].endswith("s") and is_known_verb(words[-1]):
        verb, rest = words[-1], words[:-2]  # "papers to sign"
    elif (
        len(words) > 1 and words[-1] in ACTION_NOUNS and words[-2] not in {*PREPOSITIONS, "as", "tax", "vat"}
    ):
        verb, rest = ACTION_NOUNS[words[-1]], words[:-1]
    else:
        return None
    # In "minor fix", the rest describes the action and is not its object.
    is_object = is_short(rest) and is_noun_phrase(rest) and PREPOSITIONS.isdisjoint(rest)
    if not is_object or not _SIZES.isdisjoint([rest[0], rest[-1]]):
        return None
    return Completion.by("action_noun", " ".join([verb, *rest]), verb, "it ends in an action")
