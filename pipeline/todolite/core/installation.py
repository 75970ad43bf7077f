"""Tell the light install, todolite-runtime, from the full one. They share their code."""

from functools import cache
from pathlib import Path

from todolite.core.errors import TodoliteError

SWITCH = (
    "run `pip uninstall todolite-runtime`, then `pip install .` in todolite's repository "
    "(or `pip install git+URL`)"
)


@cache
def is_light() -> bool:
    """Asks what installed this copy, as torch may be there for other reasons, and a GPU node may lack DVC."""
    from importlib.metadata import distributions

    site = [str(Path(__file__).parents[2])]
    light, full = (list(distributions(name=name, path=site)) for name in ("todolite-runtime", "todolite"))
    return bool(light) and not full


def require_full_install(what: str) -> None:
    if is_light():
        raise TodoliteError(
            f"{what} needs the full install of todolite, and this is the light one. To switch, {SWITCH}."
        )
