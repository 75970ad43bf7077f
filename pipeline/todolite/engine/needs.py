"""What a stage needs from outside the project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.messages import logger
from todolite.model.variants import variants
from todolite.params import Params
from todolite.resources.hub import is_at_hand, pretrained_folder
from todolite.resources.language import fetch_nltk_corpora, spacy_model
from todolite.resources.public_data import PUBLIC_FILES, own_copy, public_file

log = logger(__name__)


@dataclass
class Needs:
    files: Mapping[str, Sequence[str | Path | None]] = field(default_factory=dict)  # by their setting
    models: Mapping[str, str] = field(default_factory=dict)  # likewise
    datasets: Sequence[str] = ()
    benchmarks: Sequence[str] = ()  # the data sets that it scores an encoder on
    nltk: Sequence[str] = ()
    spacy: bool = False
    own_server: bool = False  # whether it downloads from an address that the user chose

    def user_files(self, params: Params) -> list[Path]:
        """The files and folders that params.yaml names: a change to one makes the stage stale."""
        copies = filter(None, (own_copy(name, params.data.folder) for name in self._public()))
        return list(dict.fromkeys([*self._private(params), *copies]))

    def is_public(self, params: Params) -> bool:
        return not (self.own_server or self._private(params))

    def check(self, params: Params) -> bool:
        """Refuse what no download can mend, and return whether the models need none."""
        for setting, names in self.files.items():
            for name in names:
                if name and not Path(name).exists():
                    raise TodoliteError(f"{name} does not exist. Correct `{setting}` in params.yaml.")
        if self._public() and params.data.folder and not Path(params.data.folder).is_dir():
            raise TodoliteError(f"{params.data.folder} does not exist. Correct `data.folder` in params.yaml.")
        return not [name for setting, name in self.models.items() if not is_at_hand(name, setting)]

    def fetch(self, params: Params) -> None:
        for name in self._public():
            public_file(name, params.data.folder)
        for setting, name in self.models.items():
            pretrained_folder(name, setting)
        if self.spacy:
            spacy_model(params.spacy.model)
        fetch_nltk_corpora(*self.nltk)
        for name in self.benchmarks:
            if name in PUBLIC_FILES and name not in params.ingest.hold_out:
                log.warning(
                    "Warning: the encoder may have seen test rows of %s. Add it to `ingest.hold_out`.", name
                )

    def _private(self, params: Params) -> list[Path]:
        named = [Path(name) for names in self.files.values() for name in names if name]
        models = [*self.models.values(), *([params.spacy.model] if self.spacy else [])]
        return named + [Path(name) for name in models if Path(name).is_dir()]

    def _public(self) -> list[str]:
        return [name for name in (*self.datasets, *self.benchmarks) if name in PUBLIC_FILES]


def neighbour_model(params: Params) -> dict[str, str]:
    is_used = "neighbours" in params.completions.sources
    return {"completions.neighbour_encoder": params.completions.neighbour_encoder} if is_used else {}


def listed_models(params: Params, section: str) -> dict[str, str]:
    return {f"{section}.models.{at}": each.model for at, each in enumerate(getattr(params, section).models)}


def variant_bases(params: Params, section: str) -> dict[str, str]:
    return {
        f"{section}.variants.{name}": each.encoder.base for name, each in variants(params, section).items()
    }
