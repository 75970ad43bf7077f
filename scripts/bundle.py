"""Replace the model that the package bundles with the fast encoder of a finished default run.

python scripts/bundle.py PROJECT    # `make bundle` makes that run first
"""

import shutil
import sys
from pathlib import Path

from todolite import Encoder
from todolite.encoder.checksums import write_checksums
from todolite.encoder.folder import CALIBRATION, CONFIG, PROBES, TOKENIZER, TRAINED_ON, WEIGHTS
from todolite.encoder.locating import BUNDLED
from todolite.engine.params_file import load_params
from todolite.params import DataParams, Params
from todolite.stages.paths import FAST
from todolite.todos.probes import read_probes, write_probes

CARD = Path(__file__).with_name("bundled_card.md")


def bundle(project: Path, folder: Path = BUNDLED) -> None:
    # Where the public data lies does not matter, as the default settings read none.
    params = load_params(project / "params.yaml").model_copy(update={"data": DataParams()})
    if changed := [section for section, own in Params() if getattr(params, section) != own]:
        sys.exit(f"{project} sets {', '.join(changed)}, but the card describes a run with every default.")
    fast = Encoder.load(project / FAST)
    probes = read_probes(fast.folder)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in (CONFIG, TOKENIZER, WEIGHTS, CALIBRATION, TRAINED_ON):
        shutil.copyfile(project / FAST / name, folder / name)
    write_probes(folder / PROBES, {fast.fingerprint: probes})
    (folder / "README.md").write_text(CARD.read_text().format(**fast.folder.config))
    write_checksums(folder)


if __name__ == "__main__":
    bundle(Path(sys.argv[1]))
