import re

import pytest

from todolite.core.errors import TodoliteError
from todolite.core.privacy import private_user
from todolite.readers.registry import read_todos


def test_an_address_becomes_one_pseudonym():
    pseudonym = private_user("ann@example.org")
    assert re.fullmatch("user-[0-9a-f]{12}", pseudonym)
    assert private_user(" Ann Lee <ANN@Example.org> ") == private_user(pseudonym) == pseudonym
    assert private_user("bob@example.org") != pseudonym
    assert private_user(" 007 ") == "007"


def test_only_the_description_and_the_id_keep_an_address(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(
        "id,title,list,Owner_ID\n1@pc,Mail jo@example.org,ann@example.org's jobs,ann@example.org\n"
    )
    (todo,) = read_todos(path)
    assert todo[1:3] == ("Mail jo@example.org", "jobs")
    assert todo.user == private_user("ann@example.org")
    assert todo.id == "1@pc"


def test_people_are_read_only_on_request(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("title,author,assignee,email,username\nmilk,Ann,Bob,cy@example.org,di\n")
    assert next(read_todos(path)).user == ""
    assert next(read_todos(path, user_column="Assignee")).user == "Bob"
    with pytest.raises(TodoliteError, match=r"no column 'who'.*Correct --user-column\.$"):
        next(read_todos(path, user_column="who"))
