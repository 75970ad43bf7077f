"""Write that release's fixtures. scripts/write-released-fixtures runs this against its code, not today's."""

import inspect
import json
import shutil
import subprocess
from collections import Counter
from contextlib import chdir
from pathlib import Path

import torch
import typer
from todolite.corpus.readers import read_todos
from todolite.corpus.tables import read_columns
from todolite.distillation.distil import distil
from todolite.evaluation.users import read_users
from todolite.inference.calibrate import calibrate
from todolite.inference.export import export_decoders, export_encoder
from todolite.inference.exported import Exported
from todolite.inference.probes import write_probes
from todolite.labels.elements import element_table
from todolite.stages.artifacts import dropped_rows, read_table, write_table
from todolite.stages.params_file import load_params
from todolite.stages.stamps import recipe, write_stamp
from todolite.stages.table import PIPELINE, STAGES
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    BartTokenizer,
    BertConfig,
    BertModel,
    BertTokenizer,
)
from typer.testing import CliRunner

from todolite import Encoder, Todos, starter
from todolite.cli import app
from todolite.corpus.ingest import ingest
from todolite.corpus.selection import rejected_rows, select_todos
from todolite.evaluation.fitted_probes import fit_probes
from todolite.evaluation.probe_sets import starter_set
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import label_commonsense
from todolite.labels.completions.complete import Completer
from todolite.labels.completions.completion import main_verbs
from todolite.labels.dataset import build_dataset
from todolite.labels.facets.labelling import facet_tables, from_example
from todolite.labels.framenet.identifier import Target
from todolite.labels.framenet.learning import train_identifier
from todolite.labels.framenet.lexicon import Lexicon
from todolite.labels.frames.identify import label_frames
from todolite.labels.teacher.build import train_teacher
from todolite.model.pretrained import FrozenEncoder
from todolite.params import (
    DistilParams,
    EncoderParams,
    ExportParams,
    FrameParams,
    Params,
    TeacherParams,
    TrainParams,
)
from todolite.resources.language import spacy_model, use_nltk_corpora
from todolite.stages import paths
from todolite.store import Store
from todolite.syntax.ngrams import count_ngrams, merge_counts
from todolite.syntax.parse.analysis import parse_texts
from todolite.syntax.tagger import Tagger
from todolite.training.fit import fit

DEFAULTS, BERT, BART = Params(), Path("bert"), Path("bart")
CORPUS = """description,list,id,user,done,action,setting,place,time
Buy milk,Groceries,1,ann,false,buy,out,supermarket,weekend
buy milk!,Groceries,2,ann,false,buy,out,supermarket,weekend
eggs,Groceries,3,ann,false,buy,out,supermarket,weekend
bread,Groceries,4,ann,true,buy,out,supermarket,weekend
call mom,Calls,5,ann,false,call,home,none,weekend
call the dentist,Calls,6,ann,false,call,home,none,working_hours
pay rent,Bills,7,ann,false,pay,home,none,working_hours
pay the water bill,Bills,8,ann,false,pay,home,none,working_hours
call the plumber,,9,ann,false,call,home,none,working_hours
write the report,Work,10,bob,false,write,work,none,working_hours
write the slides,Work,11,bob,false,write,work,none,working_hours
1984,Books,12,bob,false,read,home,none,weekend
"""
TAILS = {
    ("PersonX buys milk", "xNeed"): ["to find cash"],
    ("PersonX buys milk", "xIntent"): ["to eat cereal"],
    ("PersonX calls mom", "xNeed"): ["to dial"],
    ("PersonX calls mom", "xIntent"): ["to chat"],
}
LEXICON = Lexicon(
    definitions={"Getting": "Someone gets a thing.", "Talking": "Someone talks.", "Naming": "It has a name."},
    events={
        "Getting": [("Buyer", "Who gets it.", True), ("Time", "When.", False)],
        "Talking": [("Speaker", "Who talks.", True), ("Time", "When.", False)],
    },
    senses={"buy.v": [(1, "Getting", 1)], "call.v": [(2, "Naming", 1), (3, "Talking", 1)]},
)
TARGETS = [Target("call mom", 0, "call.v", "Talking"), Target("we call it bread", 3, "call.v", "Naming")]
# A missing list, capitals, unknown letters, and more tokens than the encoder reads.
ENCODED = [
    ["Buy milk", "call the plumber", "Café 買い物", "pay rent " * 40],
    ["Groceries", None, "", "Bills"],
]
JOBS = [
    ("search", ["milk"], {"top": 5}),
    ("duplicates", [], {"threshold": 0.1}),
    ("suggest", [], {"min_confidence": 0.1}),
    ("group", [], {}),
    ("predict", [], {}),
]
COMMANDS = [
    "search todos.csv call --top 2 --open",
    "duplicates todos.csv --threshold 0.1 --user ann",
    "suggest todos.csv eggs --user ann --min-confidence 0.1",
    "group todos.csv --user bob",
    "predict todos.csv intent place --description-column description --list-column list --user-column user",
]
# Besides the default, the two other shapes that a checkpoint can have.
VARIANTS = {
    "without_facets": {"task_weights": {"facets": 0.0, "anchor": 0.0}},
    "dan": {"architecture": "dan", "dan_width": 16},
}


def write_bases():
    torch.manual_seed(0)
    texts = [line.lower() for line in CORPUS.splitlines()]
    texts += [text for (head, _), tails in TAILS.items() for text in (head, *tails)]
    words, pieces = BertWordPieceTokenizer(), ByteLevelBPETokenizer()
    words.train_from_iterator(texts, min_frequency=1, initial_alphabet=[*"abcdefghijklmnopqrstuvwxyz"])
    pieces.train_from_iterator(texts, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    BART.mkdir()
    pieces.save_model(str(BART))
    (bart := BartTokenizer.from_pretrained(BART)).save_pretrained(BART)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    halves = {f"{half}_{key}": size for half in ("encoder", "decoder") for key, size in sizes.items()}
    config = BartConfig(vocab_size=len(bart), d_model=32, init_std=0.3, max_position_embeddings=64, **halves)
    BartForConditionalGeneration(config).save_pretrained(BART)
    (bert := BertTokenizer(words.get_vocab())).save_pretrained(BERT)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    config = BertConfig(vocab_size=len(bert), max_position_embeddings=128, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(BERT)


def write_labels():
    store, tagger, encoder = Store(), Tagger(spacy_model("en_core_web_sm")), FrozenEncoder(BERT, 48)
    use_nltk_corpora("wordnet")

    def write(path, *table):
        write_table(path, *table)
        store.add(**{path.stem: path})
        return read_table(path)

    ingest(own := Store(), [("todos.csv", read_todos(Path("todos.csv")))], DEFAULTS.ingest.max_words)
    todos = write(paths.TODOS, *select_todos(own, DEFAULTS.ingest, set()))
    write(paths.REJECTED, rejected_rows(own, DEFAULTS.ingest))
    texts = sorted({*todos["description"].to_pylist(), *todos["list"].to_pylist()})
    ngrams = write(paths.NGRAMS, merge_counts(Store(), next(count_ngrams(tagger.tag(texts))), 2))
    parsed = write(paths.PARSED, parse_texts(texts, tagger, ngrams, DEFAULTS.parse))
    completer = Completer(Store(), todos, parsed, DEFAULTS.completions, encoder.embed)
    verbs = main_verbs(write(paths.COMPLETIONS, *completer.stream(todos)))
    train_teacher(BART, TAILS, Counter(used=4), TeacherParams(epochs=600, learning_rate=0.02), paths.TEACHER)
    write(paths.COMMONSENSE, *label_commonsense(verbs, Teacher(paths.TEACHER), DEFAULTS.commonsense))
    identifier = train_identifier(LEXICON, [], TARGETS, encoder, DEFAULTS.frame_model)
    identifier.save(paths.FRAME_MODEL)
    write(paths.FRAMES, *label_frames(verbs, identifier, FrameParams(back_off=["event_sense"])))
    write(paths.FRAME_ELEMENTS, element_table(LEXICON, encoder))
    rows = read_columns(Path("todos.csv"), ["description", "list", "action", "setting", "place", "time"])
    examples = [
        from_example({name: text.lower() for name, text in row.items()}) for row in rows if row["list"]
    ]
    write(paths.FACETS, facet_tables([], examples, ()))
    write(paths.DATASET, *build_dataset(store, DEFAULTS.dataset.model_copy(update={"validation_share": 0.2})))
    return identifier


def write_encoder(models, **changes):
    models.mkdir(parents=True, exist_ok=True)
    settings = TrainParams(heads=2, batch_size=4, epochs=40, patience=40, head_learning_rate=0.02, **changes)
    tables = paths.DATASET, paths.FACETS, read_table(paths.FRAME_ELEMENTS)
    fit(*tables, BERT, EncoderParams(base=str(BERT)), settings, models / "checkpoint")
    # The commands run in fp32, since int8's rounding could reorder their answers on another processor.
    export_encoder(models / "checkpoint", ExportParams(precision="fp32"), models / "encoder")


def write_models():
    write_encoder(Path("models"))
    export_decoders(paths.CHECKPOINT, paths.ENCODER)
    settings = DistilParams(examples=2000, width=16, epochs=20, batch_size=64)
    distil(paths.ENCODER, read_table(paths.TODOS), read_table(paths.FACETS), (), settings, paths.FAST)
    for folder in (paths.ENCODER, paths.FAST):
        calibrate(folder, read_users(starter.USERS / "validation"))
    encoder = Exported.load(paths.ENCODER)
    probes = fit_probes([starter_set(starter.LABELLED)], encoder.encode)
    write_probes(paths.FITTED_PROBES, probes, encoder.fingerprint)
    for name, changes in VARIANTS.items():
        write_encoder(Path("variants", name), **changes)


def write_stamps():
    """As after a run that got as far as the fast encoder."""
    paths.LOSS_PLOT.parent.mkdir(parents=True)
    paths.LOSS_PLOT.write_text("epoch\n")
    done = [stage for stage in PIPELINE if all(path.exists() for path in stage.outputs)]
    for stage in done:
        write_stamp(stage.stamp, recipe(stage, DEFAULTS), stage.outputs)
    names = ["link", *(stage.name for stage in done)]
    subprocess.run(["dvc", "commit", "--force", "--no-relink", "--quiet", *names], check=True)


def run(*command):
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def stored(table):
    return {"types": {field.name: str(field.type) for field in table.schema}, "rows": table.to_pylist()}


def vectors(folder):
    return {each: Encoder.load(folder, precision=each).encode(*ENCODED).tolist() for each in ("int8", "fp32")}


def jobs(model):
    todos = Todos.read("todos.csv", model=model)
    return [
        {"job": job, "arguments": arguments, "options": options}
        | stored(getattr(todos, job)(*arguments, **options))
        for job, arguments, options in JOBS
    ]


def answers(identifier):
    folders = [paths.ENCODER, paths.FAST]
    commands = [f"{command} --model {folder} --json" for folder in folders for command in COMMANDS]
    run("embed", "todos.csv", "-o", "embedded.parquet")
    tables = {file.stem: read_table(file) for file in sorted(Path("data").iterdir())}
    best = Teacher(paths.TEACHER).answer([*TAILS], 3, DEFAULTS.commonsense)
    return {
        "vectors": {
            "todos": ENCODED,
            "folders": {
                str(each): vectors(each) for each in [*folders, *sorted(Path().glob("variants/*/encoder"))]
            },
        },
        "jobs": {str(folder): jobs(folder) for folder in folders},
        "commands": {command: json.loads(run(*command.split())) for command in commands},
        "tables": {name: stored(table) | {"dropped": dropped_rows(table)} for name, table in tables.items()},
        "teacher": [
            {"question": each, **beams[0]._asdict()} for each, beams in zip(TAILS, best, strict=True)
        ],
        "frames": {"targets": [each[:3] for each in TARGETS], "ranked": identifier.rank(TARGETS)},
    }


def interface():
    def option(each):
        traits = ("param_type_name", "opts", "default", "required", "nargs", "multiple")
        return {name: getattr(each, name) for name in traits}

    def parameter(each):
        return {"name": each.name, "kind": each.kind.name, "default": repr(each.default)}

    methods = {
        f"{owner.__name__}.{name}": getattr(owner, name)
        for owner in (Encoder, Todos)
        for name in vars(owner)
        if name[0] != "_" or (owner is Todos and name in ("__init__", "__len__"))
    }
    commands = typer.main.get_command(app).commands
    files = [Path("project/params.yaml"), *sorted(Path("presets").iterdir())]
    return {
        "cli": {name: list(map(option, command.params)) for name, command in commands.items()},
        "signatures": {
            name: list(map(parameter, inspect.signature(method).parameters.values()))
            for name, method in methods.items()
        },
        "params": {str(file): load_params(file).model_dump(mode="json") for file in files},
        "stages": {name: list(map(str, stage.outputs)) for name, stage in STAGES.items()},
    }


def main():
    Path("todos.csv").write_text(CORPUS)
    Path("presets").mkdir()
    for preset, *more in (["smoke"], ["public"], ["paper", "--corpus", "paper/todos.csv"]):
        Path(preset).mkdir()
        shutil.copy("todos.csv", preset)
        run("init", preset, "--preset", preset, *more)
        Path(preset, "params.yaml").rename(f"presets/{preset}.yaml")
        shutil.rmtree(preset)
    run("init", "project")
    shutil.move("todos.csv", "project")
    with chdir("project"):
        Path("data").mkdir()
        Path("models").mkdir()
        write_bases()
        identifier = write_labels()
        write_models()
        write_stamps()
        given = answers(identifier)
        # The frame model alone needs its base. A checkpoint and a model folder must open without theirs.
        BERT.rename("frame_encoder")
        # .gitignore would hide the artifacts from git, and .todolite links to this machine's install.
        subprocess.run(["rm", "-r", BART, ".gitignore", ".todolite", ".dvc/cache", ".dvc/tmp"], check=True)
    Path("answers").mkdir()
    for name, value in (given | interface()).items():
        Path("answers", f"{name}.json").write_text(json.dumps(value, indent=1, default=str) + "\n")


if __name__ == "__main__":
    main()
