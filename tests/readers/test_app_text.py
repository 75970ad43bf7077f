import pytest

from todolite.core.errors import TodoliteError
from todolite.readers.registry import read_todos
from todolite.readers.todo import Todo


def basics(todos):
    return [Todo(*todo[: Todo._fields.index("created")]) for todo in todos]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return basics(read_todos(tmp_path / name, **columns))

    return read


@pytest.mark.parametrize(
    ("line", "todo"),
    [
        ("(A) 2024-01-02 Call Mum +family +other @phone due:2024-02-03", Todo(1, "Call Mum", "family")),
        (
            "x 2024-13-45 2024-01-02 Pay rent rec:1m id:7",
            Todo(1, "Pay rent", id="7", done=True, recurring=True),
        ),
        ("+car @out Wash it h:1", Todo(1, "Wash it", "car")),
        *(
            (text, Todo(1, text))
            for text in [
                "X ray at 10:30",
                "(ASAP) learn C++ and 2+2",
                "Mail jo@example.org Re:rent",
                "Ring +4412 about https://example.org/a:b",
            ]
        ),
    ],
)
def test_todotxt(read, line, todo):
    assert read("todo.txt", line) == [todo]


def test_another_name_is_todotxt_only_if_half_its_lines_are_marked(read):
    assert read("jobs.txt", "(B) Mow @home\nSweep\n") == [Todo(1, "Mow"), Todo(2, "Sweep")]
    plain = ["x ray", "ask @sam re:rent", "buy salt +pepper"]
    assert [todo.description for todo in read("jobs.txt", "\n".join(plain))] == plain


CALENDAR = """BEGIN:VCALENDAR
{name}
BEGIN:VEVENT
SUMMARY:A party
END:VEVENT
BEGIN:VTODO
BEGIN:VALARM
UID:alarm
SUMMARY:Ring
END:VALARM
UID:1
SUMMARY;LANGUAGE=en:Buy milk\\, eg
 gs
DUE;TZID=Nowhere:soon
CATEGORIES:Shop\\, big,Other
END:VTODO
BEGIN:VTODO
UID:1
RELATED-TO:1
SUMMARY:Café
COMPLETED:20240102T030405Z
END:VTODO
END:VCALENDAR
"""


@pytest.mark.parametrize(
    ("file", "line", "name"),
    [
        ("Jobs.ics", "X-WR-CALNAME:Home", "Home"),
        ("Jobs.txt", "VERSION:2.0", "Jobs"),
        ("Jobs.ics", "X-WR-CALNAME:ann@example.org", "Jobs"),
        ("ann@example.org.ics", "VERSION:2.0", ""),
    ],
)
def test_icalendar(read, file, line, name):
    assert read(file, CALENDAR.format(name=line)) == [
        Todo(1, "Buy milk, eggs", name, id="1"),
        Todo(2, "Café", name, id="1", done=True),
    ]


def test_icalendar_categories_are_the_list_on_request(read):
    assert [todo.list_name for todo in read("a.ics", CALENDAR, list_column="categories")] == [
        "Shop, big",
        "a",
    ]


def test_icalendar_folded_inside_a_character(read):
    assert read("a.ics", CALENDAR.encode().replace(b"\xc3\xa9", b"\xc3\r\n \xa9"))[1].description == "Café"


NOTES = """---
title: notes
---
- [ ] Before any heading

## The **garden** #outside
- a plain bullet
- [link](https://example.org)
- [x] #task Water ==the== _beans_ 🔁 every 2 weeks on Friday ⏫ 📅 2024-03-04 ✅ 2024-03-05 ^ab1
    1. [ ] Read [[Seeds|the packet]] for C# and #12 [due:: 2024-03-04] 🆔 x7
*\u00a0[-]\u00a0Ask [Jo](https://example.org) @due(2024-03-04) <!-- later -->

```
- [ ] only an example
```
<details>
- [ ] folded away
"""


def test_markdown(read, caplog):
    assert read("Plans.md", NOTES) == [
        Todo(4, "Before any heading", "Plans"),
        Todo(9, "Water the beans", "The garden", done=True, recurring=True),
        Todo(10, "Read the packet for C# and #12", "The garden", id="x7"),
        Todo(11, "Ask Jo", "The garden", done=True),
    ]
    assert "line 16: a checklist inside HTML" in caplog.text


def test_a_checklist_in_a_txt_file(read):
    assert read("a.txt", "# Shop\n- [x] Milk\n") == [Todo(2, "Milk", "Shop", done=True)]


BROKEN = {
    "cut.ics": (CALENDAR[:-30], "stops before END:VTODO"),
    "crossed.ics": (CALENDAR.replace("END:VALARM", ""), "END is out of place"),
    "other.ics": ("milk\n", "does not start with BEGIN:VCALENDAR"),
    "events.ics": (CALENDAR.replace("VTODO", "VEVENT"), "holds no to-dos"),
    "prose.md": ("# Notes\n- milk\n", "has no checklist"),
    "deep.md": ("- " * 60 + "[ ] milk", "nested too deeply"),
    "backup.zip": ("PK", "not a readable zip archive"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_named_with_the_cause(read, name):
    content, cause = BROKEN[name]
    with pytest.raises(TodoliteError, match=f"{name}.*{cause}"):
        read(name, content)
