"""Write that release's fixtures. scripts/write-released-fixtures runs this against its code, not today's.

Its stages run in a copy of the earlier release's project, whose teacher and frame model kept their formats.
"""

import json
import shutil
from contextlib import chdir
from pathlib import Path

from todolite import Encoder, Todos
from todolite.engine.artifacts import dropped_rows, read_table
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.runner import Run
from todolite.stages.init import ADDITIONS
from todolite.stages.registry import PIPELINE

EARLIER = Path(__file__).with_name("8b5a766")
BASE = "frame_encoder"  # a BERT of one layer, 16 wide
STAGES = (
    "ingest hold_out llm parse completions commonsense frames facets lists topic_teacher topics dataset "
    "train export distil probe"
)
CHANGES = {
    "spacy": {"model": "en_core_web_sm"},
    "encoder": {"base": BASE},
    "ingest": {"files": ["todos.csv"], "datasets": []},
    "corrections": {"files": ["corrections.csv"]},
    "completions": {"neighbour_encoder": BASE},
    "commonsense": {"shards": 1, "max_tokens": 6},
    "frame_model": {"encoder": BASE},
    "frames": {"back_off": ["event_sense"]},
    "facets": {"max_examples": 6, "tables": [{"file": "teams.csv", "labels": ["team"]}], "hold_out": 0.0},
    "lists": {"max_starter": 12},
    "topic_teacher": {"models": [{"model": BASE}], "max_texts": 8},
    "topics": {"max_texts": 4},
    "train": {"heads": 2, "batch_size": 4, "epochs": 5, "precision": "fp32"},
    "export": {"precision": "fp32"},
    "distil": {"examples": 200, "width": 16, "batch_size": 64, "precision": "fp32"},
    "probe": {"splits": 1, "pairs": 100},
}
TEAMS = "".join(f"pay bill {at},home\nwrite report {at},office\n" for at in range(10))
TABLES = {
    "corrections.csv": "description,list,kind,correction\neggs,groceries,completion,boil eggs\n",
    "teams.csv": f"description,team\n{TEAMS}",
}


def write_project():
    for name, text in TABLES.items():
        Path(name).write_text(text)
    added = read_yaml(ADDITIONS)
    params = {section: added.get(section, {}) | CHANGES.get(section, {}) for section in added | CHANGES}
    Path("params.yaml").write_text(json.dumps(params))
    for name in STAGES.split():
        Run(PIPELINE[name], load_params()).whole()
    others = [each for each in Path().iterdir() if each.name not in ("todos.csv", "data", "models")]
    for path in [*others, Path("models/teacher"), Path("models/frames")]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def stored(table):
    types = {field.name: str(field.type) for field in table.schema}
    return {"types": types, "rows": table.to_pylist(), "dropped": dropped_rows(table.schema)}


def answers():
    todos = json.loads((EARLIER / "answers/vectors.json").read_bytes())["todos"]
    folders = {
        folder: {"fp32": Encoder.load(folder, precision="fp32").encode(*todos).tolist()}
        for folder in ("models/encoder", "models/fast")
    }
    return {
        "vectors": {"todos": todos, "folders": folders},
        "tables": {file.stem: stored(read_table(file)) for file in sorted(Path("data").iterdir())},
        "probes": Todos.read("todos.csv").predict().to_pylist(),
    }


def main():
    shutil.copytree(EARLIER / "project", "project")
    with chdir("project"):
        write_project()
        given = answers()
    Path("answers").mkdir()
    for name, value in given.items():
        Path("answers", f"{name}.json").write_text(json.dumps(value, default=str) + "\n")


if __name__ == "__main__":
    main()
