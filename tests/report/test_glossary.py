import re
from typing import get_args

import pytest

from todolite import params
from todolite.engine.paths import PACKAGE
from todolite.report.page.coverage import STAGES
from todolite.report.page.glossary import glossary, source_entry
from todolite.report.page.limits import MAX_CHARACTERS

LABELLING = "labels/**/*.py", "corpus/*.py", "stages/*.py", "core/languages.py"


def code(*patterns):
    return "\n".join(file.read_text(encoding="utf-8") for each in patterns for file in PACKAGE.glob(each))


def entries(tree):
    return (
        [tree] if isinstance(tree, list) else [each for branch in tree.values() for each in entries(branch)]
    )


def test_every_entry_has_a_definition_and_an_example_that_are_not_cut():
    for definition, example in entries(glossary()):
        assert 0 < len(definition) <= MAX_CHARACTERS and 0 < len(example) <= MAX_CHARACTERS
    assert list(glossary()["stages"]) == list(STAGES)
    assert set(glossary()["tasks"]) == set(params.TaskWeights.model_fields)


@pytest.mark.parametrize(
    ("stage", "section", "field"),
    [
        ("completions", params.CompletionParams, "sources"),
        ("frames", params.FrameParams, "back_off"),
        ("facets", params.FacetParams, "sources"),
        ("lists", params.ListParams, "sources"),
    ],
)
def test_every_source_that_params_can_name_is_defined(stage, section, field):
    [sources] = map(get_args, get_args(section.model_fields[field].annotation))
    assert sources and [name for name in sources if not source_entry(stage, name)] == []


def test_every_drop_reason_in_the_code_is_defined():
    text = code(*LABELLING)
    patterns = (
        r'dropped\["(\w+)"',
        r'(?:dropped\.\w+\(|note\(dropped, )\s*"(\w+)"',
        r"(?:Counter|dropped\.update)\(\s*(\w+)=",
    )
    found = {name for pattern in patterns for name in re.findall(pattern, text)}
    found |= set(re.findall(r'return "(\w+)"', code("corpus/ingest.py", "labels/commonsense/filters.py")))
    found |= set(re.findall(r'(?:InvalidAnswer\(|return |else )"(\w+_\w+)"', code("labels/llm/*.py")))
    found |= set(re.findall(r"THEN '(\w+)'", code("corpus/selection.py")))
    found |= set(
        re.findall(r'^    "(\w+)": f?"', code("labels/lists/labelling.py", "labels/dataset.py"), re.MULTILINE)
    )
    assert len(found) > 15
    assert found - {name for own in glossary()["reasons"].values() for name in own} == set()


def test_every_measure_of_the_audit_is_defined():
    found = set(re.findall(r'[Ff]igure[(,]\s*"([A-Z][^"]+)"', code("evaluation/audit/*.py")))
    assert len(found) > 5 and found - set(glossary()["measures"]["audit"]) == set()
