"""Each export, and each way of writing a to-do, with the to-dos and the warning that it should give."""

import csv
import io
import json

import pytest

from todolite.core.errors import TodoliteError
from todolite.readers.registry import read_todos

PAGE = "9f" * 16
UUID = "3b1f8a52-7c04-4e69-9d2a-5f60c1e7b843"


def things(kind, uuid, title, **fields):
    return {"type": kind, "uuid": uuid, "title": title, **fields}


ROSIN = things("to-do", "r", "Buy rosin", heading="h", heading_title="Strings", checklist=True)
SCALES = [things("checklist-item", "c", "Scales", status="completed")]

# A file's content, its to-dos as "✓ description / list #id", and part of its only warning.
TABLES = {
    "asana.csv": (
        "Task ID,Completed At,Name,Section/Column,Projects,Parent task\n"
        "7,,Get a quote,,,Hire a crane \n8,47882,Hire a crane,,,Lift the boat\n"
        '9,,Lift the boat,Next,"Yard,Club",\n',
        ["Get a quote / Yard #7", "✓ Hire a crane / Yard #8", "Lift the boat / Yard #9"],
    ),
    "jira.csv": (
        "Summary,Issue key,Issue id,Status,Project name,Resolution,Labels,Labels\n"
        "Tune the café piano,HAL-4,904,Live,Hall,Won't Do,a,b\n"
        "Wax the floor,HAL-5,905,Open,Hall,Unresolved,,\n",
        ["✓ Tune the café piano / Hall #HAL-4", "Wax the floor / Hall #HAL-5"],
    ),
    "linear.csv": (
        "ID,Team,Title,Status,Project,Assignee,Completed,Canceled,Archived,Parent issue\n"
        "B-1,Bar,Order kegs,Live,Cellar,Ann,Fri Feb 07 2031 08:00:00 GMT+0100 (CET),,,\n"
        "B-2,Bar,Flush lines,Todo,,,,,2031-02-08T08:00:00Z,B-1\nB-3,Bar,Count cups,Todo,,,,,,\n",
        ["✓ Order kegs / Cellar #B-1", "✓ Flush lines / Cellar #B-2", "Count cups /  #B-3"],
        "'Assignee' is not read as the user",
    ),
    "omnifocus.csv": (
        "Task ID,Type,Name,Status,Project,Context,Completion Date\n"
        "1,Project,Bike,active,,,\n1.1,Action,True the wheel,,Bike,,2031-02-03 10:00:00 +0000\n",
        ["✓ True the wheel / Bike #1.1"],
    ),
    "planner.csv": (
        "Task ID,Task Name,Bucket Name,Progress,Completed Checklist Items,Checklist Items\n"
        'k,Dress the stage,Props,In progress,1/2,"Rug;Lamp"\nm,Learn lines,Cast,Completed,1/1,Act one\n',
        [
            "Dress the stage / Props #k",
            "Rug / Props",
            "Lamp / Props",
            "✓ Learn lines / Cast #m",
            "✓ Act one / Cast",
        ],
    ),
    "planner-pt.csv": (
        "Identificação da tarefa,Nome da tarefa,Nome do Bucket,Progresso,"
        "Itens concluídos da lista de verificação,Itens da lista de verificação\n"
        "k,Dress the stage,Props,Não iniciado,0/1,Rug\nm,Learn lines,Cast,Concluída,,\n",
        ["Dress the stage / Props #k", "Rug / Props", "✓ Learn lines / Cast #m"],
    ),
    "planner-fr.csv": (
        "ID de tâche,Nom de tâche,Nom du compartiment,Progression,"
        "Éléments de la liste de contrôle effectués,Éléments de la liste de contrôle\n"
        "m,Learn lines,Cast,Terminée,1/1,Act one\n",
        ["✓ Learn lines / Cast #m", "✓ Act one / Cast"],
    ),
    "jira-es.csv": (
        "Resumen,Clave de incidencia,Estado,Nombre del proyecto,Resolución\n"
        "Tune,HAL-4,Publicada,Hall,Listo\nWax,HAL-5,Por hacer,Hall,Sin resolver\n",
        ["✓ Tune / Hall #HAL-4", "Wax / Hall #HAL-5"],
    ),
    "jira-de.csv": (
        "Zusammenfassung,Vorgangsschlüssel,Status,Projektname,Lösung\nTune,HAL-4,Fertig,Hall,\n",
        ["✓ Tune / Hall #HAL-4"],
    ),
    "jira-ja.csv": (
        "要約,課題キー,ステータス,プロジェクト名\nTune,HAL-4,完了,Hall\n",
        ["✓ Tune / Hall #HAL-4"],
    ),
    "linear-signs.csv": (
        "ID,Team,Title,Canceled\nB-1,Bar,'+1 keg,\nB-2,Bar,'Tis done,\n",
        ["+1 keg /  #B-1", "'Tis done /  #B-2"],
    ),
    "perspective.csv": (
        "Task ID,Type,Name,Project,Context\n1,Due soon\n1.1,Action,True the wheel,Bike,\n",
        ["True the wheel / Bike #1.1"],
    ),
    "things-all.csv": (
        "uuid,type,title,project_title\n,,Today,\nt,to-do,Tune,Cello\n,,Anytime,\nt,to-do,Tune,Cello\n",
        ["Tune / Cello #t"],
    ),
    "Repairs 7e0b1.csv": ("Name,Status\nGlue the chair,Done\n", ["✓ Glue the chair / Repairs"]),
    "Repairs 20245.csv": ("Name,Status\nGlue the chair,Done\n", ["✓ Glue the chair / "]),
    f"Diary {PAGE}.csv": ("Title,Ran\nFriday,Yes\n", ["Friday / Diary"], "has no status or done column"),
    "tracker.csv": ("TaskNumber,Summary,ProjectCode,Category\n7,Wax,HALL,Upkeep\n", ["Wax / HALL #7"]),
    "vague.csv": ("task,Category,Board\nWax,Upkeep,Hall\n", ["Wax / Upkeep"], "from 'Category', not 'Board'"),
    "things.csv": (
        f"uuid,type,title,status,project,project_title\n{UUID},project,Cello,incomplete,,\n"
        f"t,to-do,Rehair the bow,canceled,{UUID},Cello\n",
        ["✓ Rehair the bow / Cello #t"],
    ),
    f"Repairs {PAGE}_all.csv": (
        f"Job,Summary,Status,Project\nGlue the chair,A note,Done,\n"
        f"Bleed radiators,,,Flat (Flat%20{PAGE}.md)\n",
        ["✓ Glue the chair / Repairs", "Bleed radiators / Flat"],
    ),
    "Shed.csv": ("TYPE,CONTENT\ntask,Sweep @.later @⚡ @5\n", ["Sweep @5 / Shed"]),
    "letters.csv": ("task,done\nsalt,t\nrye,f\n", ["✓ salt / ", "rye / "]),
    "boxes.csv": ("task,done\nsalt,☒\nrye,☐\nfigs,☑️\n", ["✓ salt / ", "rye / ", "✓ figs / "]),
    "finished.csv": ("item,Finished\nsalt,Yes\nrye,No\n", ["✓ salt / ", "rye / "]),
    "percent.csv": ("item,% Complete\nsalt,100%\nrye,10%\n", ["✓ salt / ", "rye / "]),
    "person.csv": ("task,Person\nsalt,Ann\n", ["salt / "], "--user-column"),
    "lane.csv": ("task,Board name\nsalt,Deli\n", ["salt / "], "'Board name' is not read as the list"),
    "flag.csv": ("task,was_finished\nsalt,1\n", ["salt / "], "'was_finished' is not read as the done flag"),
    "states.csv": ("task,status\nsalt,bought\nrye,to do\n", ["salt / ", "rye / "], "means it: 'bought'."),
    "kinds.csv": ("task,type\nDeli,Project\n", ["Deli / "], "rows of the type 'project'"),
    "ids.csv": (f"task,project\nsalt,{UUID}\n", [f"salt / {UUID}"], "look like ids"),
    "gone.csv": ("task,deleted\nsalt,\nrye,1\nfigs,1\n", ["salt / "], "deleted to-do is skipped (2 in all)"),
    "blank.csv": ("task,list\n,Deli\nsalt,Deli\n", [" / Deli", "salt / Deli"], "has no text (1 in all)"),
}
JSON = {
    "asana.json": (
        {
            "data": [
                {"gid": "1", "name": "Soon:", "resource_subtype": "section"},
                {
                    "gid": "2",
                    "name": "Lift the boat",
                    "memberships": [{"project": {"name": "Yard"}}],
                    "subtasks": [{"gid": "3", "name": "Hire a crane", "completed": True}],
                },
            ]
        },
        ["Lift the boat / Yard #2", "✓ Hire a crane / Yard #3"],
    ),
    "Trip.json": (
        [
            {
                "id": "a",
                "title": "Pack",
                "categories": [],
                "checklistItems": [{"displayName": "Map", "isChecked": True}],
            }
        ],
        ["Pack / Trip #a", "✓ Map / Trip"],
    ),
    "keep.json": (
        {
            "title": "Deli",
            "isTrashed": False,
            "listContent": [{"text": "figs", "isChecked": True}, {"text": ""}],
        },
        ["✓ figs / Deli"],
        "no text is skipped (1 in all)",
    ),
    "things.json": (
        [
            things("to-do", "a", "File taxes", area=UUID, area_title="Money"),
            things("to-do", "b", "Oops", trashed=True),
        ],
        ["File taxes / Money #a"],
        "deleted to-do is skipped",
    ),
    "things-all.json": (
        [
            {"title": "Inbox", "items": []},
            {"title": "Today", "items": [ROSIN, things("to-do", "p", "Practise", checklist=SCALES)]},
            {
                "title": "No Area",
                "items": [
                    things("project", "x", "Cello", items=[things("heading", "h", "Strings", items=[ROSIN])])
                ],
            },
        ],
        ["Buy rosin / Cello #r", "Practise /  #p", "✓ Scales /  #c"],
    ),
    "things-url.json": (
        [
            {
                "type": "project",
                "attributes": {
                    "title": "Cello",
                    "items": [{"type": "to-do", "attributes": {"title": "Tune", "completed": True}}],
                },
            }
        ],
        ["✓ Tune / Cello"],
    ),
    "sync.json": (
        {
            "projects": [{"id": "5", "name": "Shed"}],
            "items": [
                {"id": "a", "project_id": "5", "content": "Sweep **up**", "checked": True},
                {"id": "b", "project_id": "5", "content": "Oops", "is_deleted": True},
            ],
        },
        ["✓ Sweep up / Shed #a"],
        "deleted to-do is skipped",
    ),
    "completed.json": (
        {
            "projects": {"5": {"id": "5", "name": "Shed"}},
            "items": [
                {
                    "id": "x",
                    "task_id": "a",
                    "project_id": "5",
                    "content": "Sweep",
                    "completed_at": "2031-02-03",
                }
            ],
        },
        ["✓ Sweep / Shed #a"],
    ),
    "api.json": (
        {"results": [{"id": "a", "project_id": "5", "content": "Sweep", "checked": False}]},
        ["Sweep /  #a"],
        "projects response",
    ),
    "vikunja.json": (
        [
            {
                "title": "Empty",
                "tasks": None,
                "child_projects": [
                    {"title": "Loft", "is_archived": True, "tasks": [{"id": 4, "title": "Lag pipes"}]}
                ],
            }
        ],
        ["✓ Lag pipes / Loft #4"],
    ),
    "null-list.json": (
        [{"title": "Empty", "tasks": None}, {"title": "Loft", "tasks": [{"title": "Lag pipes"}]}],
        ["Lag pipes / Loft"],
    ),
    "wekan.json": (
        {
            "title": "Fête",
            "lists": [{"_id": "1", "title": "Stalls"}, {"_id": "2", "title": "Done"}],
            "cards": [
                {"_id": "a", "title": "Borrow tables", "listId": "1"},
                {"_id": "b", "title": "Ask the vicar", "listId": "2"},
            ],
            "checklistItems": [{"_id": "c", "cardId": "a", "title": "Trestles", "isFinished": True}],
        },
        ["Borrow tables / Stalls #a", "✓ Trestles / Stalls #c", "✓ Ask the vicar / Fête #b"],
    ),
    "page.json": (
        {"value": [{"title": "Pack"}], "@odata.nextLink": "https://example.org/2"},
        ["Pack / page"],
        "more pages follow",
    ),
    "last-page.json": ({"tasks": [{"title": "Pack"}], "next_cursor": None, "has_more": False}, ["Pack / "]),
    "two-arrays.json": (
        {"tasks": [{"title": "salt"}], "doneTasks": [{"title": "rye"}]},
        ["salt / "],
        "'doneTasks' are not read (1 in all)",
    ),
    "cards.json": (
        [{"name": "Deli", "cards": [{"name": "salt"}]}],
        ["Deli / "],
        "inside 'cards' are not read",
    ),
}
ORG = """#+title: Life
#+TODO: BUY(b) GOT(g)
* TODO [#A] Ring the *café* [1/2] :phone:
  DEADLINE: <2031-02-30 Sun>
  :PROPERTIES:
  :ID: k9
  :END:
  - [X] Find [[https://example.org][the number]]
* Boat
** Thoughts
   A note.
** GOT Rope <2031-02-03 Mon>
*** NEXT Splice it
** ASK Jo
* Old :ARCHIVE:
** TODO Sell skis
"""
TASKPAPER = """Boat: @summer
\tHull:
\t\t- Sand the keel @due(2031-02-03 10:00) @done
\t\t\tstart with:
\t\t\t- Ask zoë@example.org
\t- Pay the mooring
\tpaint is cheap in May
- Nap
Archive:
\t- Haul out @done(2031-01-01) @project(Boat / Hull)
"""
TEXTS = {
    **{
        f"life{suffix}": (
            ORG,
            [
                "Ring the café / Life #k9",
                "✓ Find the number / Life",
                "✓ Rope / Boat",
                "Splice it / Boat",
                "✓ Sell skis / Old",
            ],
            "line 14: a heading with no keyword is skipped (1 in all)",
        )
        for suffix in (".org", ".txt")
    },
    **{
        f"jobs{suffix}": (
            TASKPAPER,
            [
                "✓ Sand the keel / Hull",
                "Ask zoë@example.org / Hull",
                "Pay the mooring / Boat",
                "Nap / jobs",
                "✓ Haul out / Hull",
            ],
            "line 7: a line that is under no task",
        )
        for suffix in (".taskpaper", ".txt")
    },
    **{
        f"plain{suffix}": (
            "Boat:\n  ☐ Sand @high\n  ✔ Tar @done (31-02-03 10:00)\n--- ✄ -----\n✘ Sell\n",
            ["Sand / Boat", "✓ Tar / Boat", "✓ Sell / plain"],
        )
        for suffix in (".taskpaper", ".todo", ".txt")
    },
    "ticks.txt": ("✔ salt\nrye\nfigs\n", ["✔ salt / ", "rye / ", "figs / "]),
    "2031_02_03.md": (
        "- Nowhere near done\n- NOW [#B] Sand [[Boat]]\n  id:: 6a\n\t- CANCELED Tar\n- TODOS are fun\n",
        ["Sand Boat /  #6a", "✓ Tar / "],
    ),
    "pasted.org": ("*\xa0TODO\xa0salt\n", ["salt / pasted"]),
    "flat.taskpaper": ("Deli:\n- salt\n- rye\nBar:\n- ice\n", ["salt / Deli", "rye / Deli", "ice / Bar"]),
    "dashes.txt": ("Remember\n- salt\n", ["Remember / ", "- salt / "]),
    "done.txt": ("x (B) 2031-02-03 2031-01-01 wax skis +trip\n", ["✓ wax skis / trip"]),
    "board.md": (
        "# Boat\n- [ ] Sand @{03/02/2031} @@{8:00 am}\n- [ ] Paint @[[2031-02-04]] %% blue? %%\n"
        "%%\n- [ ] Sell\n%%\n",
        ["Sand / Boat", "Paint / Boat"],
        "line 5: a checkbox in a comment is skipped (1 in all)",
    ),
    "typed.md": (
        '# A\n- ["] tell <sam> of <b>it</b>\n- [7] cut 10*20*30 *foam*\n- [a]ll is a word\n',
        ["tell <sam> of it / A", "cut 10*20*30 foam / A"],
    ),
    "loose.md": (
        "# A\n- [✔] salt\n- [ X ] rye\n- [  ] figs\n*[ ] ice\n[x] tea",
        ["✓ salt / A", "✓ rye / A", "figs / A", "ice / A", "✓ tea / A"],
    ),
    "rule.md": ("---\n- [ ] salt\n---\n- [ ] rye\n", ["salt / rule", "rye / rule"]),
    "open.md": ("- [ ] salt\n~~~\n- [ ] rye", ["salt / open", "rye / open"]),
    "code.md": (
        "```\n%% a diagram\n- [ ] rye\n```\n- [ ] salt %% fine %%\n",
        ["salt / code"],
        "in a code block is skipped",
    ),
    "prose.md": (
        "- [ ] salt\n\nThen\n2. [ ] rye\n",
        ["salt / prose"],
        "line 4: a checkbox that starts no list item",
    ),
}
FILES = (
    TABLES
    | TEXTS
    | {
        name: (json.dumps(value, indent=1, ensure_ascii=False), *rest)
        for name, (value, *rest) in JSON.items()
    }
)


def shown(path, **columns):
    return [
        f"{'✓ ' * todo.done}{todo.description} / {todo.list_name}{todo.id and f' #{todo.id}'}"
        for todo in read_todos(path, **columns)
    ]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_every_todo_is_read_or_counted(tmp_path, caplog, name, encoding, newline):
    content, todos, *warnings = FILES[name]
    (tmp_path / name).write_text(content, encoding, newline=newline)
    assert shown(tmp_path / name) == todos
    assert len(caplog.messages) == len(warnings)
    assert all(warning in caplog.text for warning in warnings)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_reads_alike_with_semicolons_and_an_upper_case_header(tmp_path, name):
    content, todos, *_ = TABLES[name]
    header, *rows = csv.reader(io.StringIO(content))
    with (tmp_path / name).open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([[cell.upper() for cell in header], *rows])
    assert shown(tmp_path / name) == todos


LOOK_ALIKES = {
    "events.json": ('{"value": [{"subject": "Party"}]}', "come out blank"),
    "board.json": ('{"lists": [], "cards": [{"label": "salt"}]}', "not the export"),
    "ids.csv": (f"task,what\n{UUID},salt\n", "come out as ids"),
    "numbers.csv": ("item,what\n1,salt\n2,rye\n", "come out as ids"),
}


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_a_look_alike_is_refused_with_the_column_option(tmp_path, name):
    content, cause = LOOK_ALIKES[name]
    (tmp_path / name).write_text(content)
    with pytest.raises(TodoliteError, match=f"{name}.*{cause}.*--description-column"):
        shown(tmp_path / name)


def test_naming_an_apps_keys_makes_its_array_a_table(tmp_path):
    (tmp_path / "a.json").write_text('[{"content": "Sweep", "project_id": "5", "checked": true}]')
    assert shown(tmp_path / "a.json", list_column="project_id") == ["✓ Sweep / 5"]


def test_an_endless_org_heading_is_refused(tmp_path):
    (tmp_path / "a.org").write_text("* TODO " + "a " * 2000)
    with pytest.raises(TodoliteError, match="line 1: a heading is over 2,000"):
        shown(tmp_path / "a.org")
