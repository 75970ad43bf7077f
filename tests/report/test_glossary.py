from typing import get_args

import pytest

from todolite import params
from todolite.report.page.coverage import STAGES
from todolite.report.page.glossary import glossary, source_entry
from todolite.report.page.limits import MAX_CHARACTERS


def entries(tree):
    return (
        [tree] if isinstance(tree, list) else [each for branch in tree.values() for each in entries(branch)]
    )


def test_every_entry_has_a_definition_and_an_example_that_are_not_cut():
    for definition, example in entries(glossary()):
        assert isinstance(definition, str) and isinstance(example, str), "a text with a colon needs quotes"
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
