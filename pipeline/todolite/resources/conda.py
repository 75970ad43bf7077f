"""Data packages from conda-forge, which has spaCy's models and NLTK's corpora. No conda is needed."""

import asyncio
import logging
from pathlib import Path

from todolite.core.errors import TodoliteError

log = logging.getLogger(__name__)


def unpack_package(spec: str, folder: Path, fix: str) -> None:
    log.info("Downloading %s from conda-forge (once)", spec)
    try:
        asyncio.run(_unpack(spec, folder))
    except Exception as error:  # rattler's errors share no base class
        cause = str(error).splitlines()[0]
        raise TodoliteError(f"Cannot fetch {spec} from conda-forge: {cause}. {fix}") from error


async def _unpack(spec: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    # Only data files are used, so the Linux build serves every platform.
    found = await Gateway().query(["conda-forge"], ["noarch", "linux-64"], [spec], recursive=False)
    records = [record for channel in found for record in channel]
    if not records:
        raise LookupError("there is no such package")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await download_and_extract(Client(), newest.url, folder, newest.sha256)
