import pytest

from todolite.core.catch_alls import CATCH_ALLS, names_a_subject
from todolite.core.normalise import normalise_list

COLUMNS = """Today|Doing|Done ✅|In Progress|in-progress|To Do 📝|Week 12|Today\u2019s tasks|to-do's
|Won't do|P1|Q3 2025|Backlog|Next up|On hold|Waiting for
|Someday/Maybe|High priority|Code review|Ready for QA|Work in progress
|Sprint 4|Monday|March 3rd|2025-03-01|Untitled list|Nice to have|Long term|To be done
|Product backlog|Next steps|Follow up|Waiting for reply|Doing right now|Deployed|✅|---|Flagged Emails"""
SUBJECTS = """Work|Paper review|CI|Home|Groceries|To read|Things to buy|Taxes 2025|Work today
|Mum's birthday|Testing|C++|a11y|Покупки|買い物|खरीदारी|تسوق|🛒|Project A|Project 12"""


def names(text):
    return list(map(normalise_list, text.split("|")))


@pytest.mark.parametrize("name", [*sorted(CATCH_ALLS), *names(COLUMNS)])
def test_catch_alls_and_workflow_columns_name_no_subject(name):
    assert not names_a_subject(name)


@pytest.mark.parametrize("name", names(SUBJECTS))
def test_real_subjects_are_kept(name):
    assert names_a_subject(name)
