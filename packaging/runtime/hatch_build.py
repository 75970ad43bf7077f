"""Take the package and the licence from the repository, so that neither is copied into this folder."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedSource(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root)
        root = here if (here / "PKG-INFO").exists() else here.parents[1]  # an sdist carries its own
        package, licence = "pipeline/todolite", "LICENSE"
        if self.target_name == "sdist":
            build_data["force_include"] |= {str(root / name): name for name in (package, licence)}
        elif version == "editable":
            raise ValueError(
                "todolite-runtime cannot be editable. Drop -e, or install the repository's root."
            )
        else:
            build_data["force_include"][str(root / package)] = "todolite"
            build_data["extra_metadata"][str(root / licence)] = licence
