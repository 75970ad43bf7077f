import pytest

from todolite.todos.suggest.spelling_out import spell_out


@pytest.mark.parametrize("title", ["atlas: fix login bug", "fixing login bug", "[atlas hr] fixing login bug"])
def test_a_title_is_read_past_a_prefix_and_a_gerund(title):
    found = spell_out(None, title, "inbox")  # a to-do that has its verb needs no model
    assert found == spell_out(None, "fix login bug", "inbox")
    assert found["completions"] == ["fix login bug"] and found["goals"]


def test_a_reported_fault_has_the_goal_of_a_problem():
    goals = (
        spell_out(None, title, "inbox")["goals"] for title in ("fix totals not adding up", "fix problem")
    )
    assert next(goals) == next(goals) != []
