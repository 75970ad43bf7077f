"""Reword a title that reports a fault, or says how something should be, as the task that it implies."""

import re
from collections.abc import Callable

from todolite.core.clauses import main_clause
from todolite.core.languages import english_words
from todolite.core.verbs import base_form, is_known_verb, is_verb_before_a_phrase
from todolite.labels.completions.completion import Completion

Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str | None]]

_FAULTS = r"(bug|error|exception|crash|crashes|failure|fault|glitch|glitches|leak|regression|typo|mismatch)s?"
_FAULTY = r"wrong|incorrect|broken|faulty|flaky|inconsistent|misaligned|corrupt(ed)?|unresponsive"
_OFTEN = r"(?:(?:still|sometimes|always|often|occasionally|randomly|also|now) )?"
_SUBJECT = rf"(?P<subject>.+?) {_OFTEN}"
_BE = rf"(?:(?:is|are) {_OFTEN})?"
_REST = r"(?P<rest>(?!\w).*)"
_FINITE = r"\b(is|are|was|were|has|should|must|does|causes|throws|allows|seems?|brings)\b"
_NO_SUBJECT = re.compile(
    rf"{_FINITE}|^needs? |\b(if|when|why|but)\b|\b(to|be|that|which|so|and)$|[,;.] |\([^)]*$"
)
_OF_A_PERSON = re.compile(
    r"^(i|we|you|he|she|they|it|this|there|who|what|why|how|mom|mum|dad|kids)\b"
    r"|('t|cannot|should|must|needs? to|not) (come|coming|call|attend|bring|buy|pick|meet|visit|talk|pay)\b"
)


def fault(text: str) -> Completion | None:
    """Return "fix export not opening" for "export does not open"."""
    return _reworded(text, _FAULT_RULES, "fault", "it names a fault")


def request(text: str) -> Completion | None:
    """Return "make the grid show totals" for "the grid should show totals"."""
    return _reworded(text, _REQUEST_RULES, "request", "it says what is wanted")


def by_type(prefix: str, text: str) -> Completion | None:
    """Return "fix slow login" for "bug: slow login", and "add dark mode" for "feature: dark mode"."""
    if prefix in ("bug", "bugs", "bug fix", "bugfix", "defect", "fault"):
        found = Completion.by("fault", f"fix {text}", "fix", "it is marked as a fault")
    elif prefix in ("feature", "feat", "new feature", "feature request"):
        found = Completion.by("request", f"add {text}", "add", "it is marked as a feature")
    else:
        return None
    return None if re.search(_FINITE, text) else found


def _reworded(text: str, rules: list[Rule], source: str, evidence: str) -> Completion | None:
    if text.endswith("?") or _OF_A_PERSON.search(text):
        return None
    for pattern, reword in rules:
        found = pattern.fullmatch(text)
        if found and not _NO_SUBJECT.search(found.groupdict().get("subject", "")) and (task := reword(found)):
            return Completion.by(source, task, task.split()[0], evidence)
    return None


def _gerund(verb: str) -> str | None:
    """None unless the dictionary has one, which also shows that the word is a verb."""
    forms = f"{verb}{verb[-1]}ing", f"{verb}ing", f"{verb.removesuffix('e')}ing"
    return next((form for form in forms if form in english_words()), None)


def _fix_as_it_is(found: re.Match[str]) -> str | None:
    return None if re.search(_FINITE, main_clause(found[0])) else f"fix {found[0]}"


def _fix_not_doing(found: re.Match[str]) -> str | None:
    doing = _gerund(found["verb"])
    return doing and f"fix {found['subject']} not {doing}{found['rest']}"


def _fix_doing(found: re.Match[str]) -> str | None:
    doing = _gerund(re.sub(r"(?<=sh)es$|s$|ed$", "", found["verb"]))
    return doing and f"fix {found['subject']} {doing}{found['rest']}"


def _fix_failure_to(found: re.Match[str]) -> str | None:
    return f"fix failure to {found['verb']}{found['rest']}" if _gerund(found["verb"]) else None


def _do_to_subject(found: re.Match[str]) -> str | None:
    verb = base_form(found["verb"])
    return verb and f"{verb} {found['subject']}{found['rest']}"


def _make_it(found: re.Match[str]) -> str | None:
    verb = found["verb"]
    if verb == "be":
        is_plural = re.search(r"[^su]s$", re.split(r" (?:in|on|of|for|from) ", found["subject"])[0])
        return (
            f"ensure {found['subject']} {'are' if is_plural else 'is'} {found['how']}{found['rest'].strip()}"
        )
    is_a_verb = is_known_verb(verb) or is_verb_before_a_phrase(verb) or _gerund(verb)
    return f"make {found['subject']} {found['how']}{verb}{found['rest']}" if is_a_verb else None


def _rule(pattern: str, reword: str | Callable[[re.Match[str]], str | None]) -> Rule:
    """`reword` is a function, or a template of the pattern's groups."""
    return re.compile(pattern), (lambda found: found.expand(reword)) if isinstance(reword, str) else reword


_FAULT_RULES = [
    _rule(rf"({_FAULTY}|leaking|leaky|squeaky|failing|clogged|cracked) (?!(in|on|by)\b).+", _fix_as_it_is),
    _rule(
        rf"(?!(better|clearer|nicer|friendlier|more|fixed) )(\S+ ){{0,6}}?({_FAULTS}"
        r"|race condition|deadlock|null (reference|pointer)|blank (page|screen))"
        r"(\.?| \(.*| (in|on|when|with|while|if|after|during|where|thrown|(sav|load|open|creat)ing) .+)",
        _fix_as_it_is,
    ),
    _rule(rf"(?:cannot|can't|cant|can not|unable to|not able to) (?P<verb>\w+){_REST}", _fix_failure_to),
    _rule(
        rf"{_SUBJECT}(?:(?:does|do|did|will) not|(?:does|do|did|wo)n'?t) (?P<verb>\w+){_REST}", _fix_not_doing
    ),
    _rule(
        rf"{_SUBJECT}(?:{_BE}not|(?:is|are)n'?t|{_BE}no longer) (?P<state>(?:\w+ly |auto )?"
        rf"(?:[\w-]+(?:ing|ed)|correct|right|visible|shown|sent|set|able to)){_REST}",
        r"fix \g<subject> not \g<state>\g<rest>",
    ),
    _rule(
        rf"{_SUBJECT}(?:cannot|can't|can not) be (?P<rest>\w+ed\b.*)", r"fix \g<subject> not being \g<rest>"
    ),
    _rule(
        rf"{_SUBJECT}(?:cannot|can't|can not|{_BE}unable to) (?!be\b)(?P<rest>.+)",
        r"fix \g<subject> being unable to \g<rest>",
    ),
    _rule(
        rf"{_SUBJECT}(?P<verb>fails|(?:fail|failed)(?= to| on| when|\.?$)|crashes|disappears"
        r"|(?:hangs|freezes)(?= (?:on|when|after|if) )|(?:causes|throws)(?= )"
        rf"|takes(?= too)|(?:shows|gives|returns|displays)(?= (?:the |an? )?(?:{_FAULTY}|{_FAULTS}))){_REST}",
        _fix_doing,
    ),
    _rule(
        rf"{_SUBJECT}{_BE}(?P<rest>(?:failing|crashing|freezing|disappearing|causing|throwing|timing out"
        rf"|\w+ing (?:the )?(?:{_FAULTY}|incorrectly|duplicates?|twice|too))\b.*)",
        r"fix \g<subject> \g<rest>",
    ),
    _rule(
        rf"(?:the )?{_SUBJECT}(?:{_BE}|looks? |runs? |running )"
        rf"(?P<state>{_FAULTY}|missing|(?:too |very )?slow)"
        r"(?P<rest>\.?| (?:in|on|when|for|from|after|if) .+)",
        r"fix \g<state> \g<subject>\g<rest>",
    ),
]
_REQUEST_RULES = [
    _rule(r"(?:an? |the )?(?P<rest>(?:ability|option|facility|functionality|way) to .+)", r"add \g<rest>"),
    _rule(
        rf"{_SUBJECT}(?:needs?(?: to be)?|(?:has|have|is|are) to be|to be) (?P<verb>[\w-]+(?:ing|ed)){_REST}",
        _do_to_subject,
    ),
    _rule(
        rf"{_SUBJECT}(?:should|must|needs? to|to(?= (?:include|show|display) ))"
        rf" (?P<how>(?:not |only |always |also |\w+ly )?)(?P<verb>\w+){_REST}",
        _make_it,
    ),
]
