"""Choose the files of a folder or an archive that hold to-dos, and name the others."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from zipfile import is_zipfile

from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.readers.apps import google_tasks, keep
from todolite.readers.archives import is_unzipped
from todolite.readers.document import Document
from todolite.readers.files import NoDescriptionsError, NoTodosError, is_notions
from todolite.readers.reporting import listed, log, silenced
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.tables.formats import TABLE_FORMATS
from todolite.readers.todo import Todo

_LARGE_BYTES = 10**6

Read = Callable[[Path], Iterator[Todo]]


def todo_files(folder: Path, files: Iterable[Path], suffixes: Collection[str], read: Read) -> list[Path]:
    visible = sorted(
        file
        for file in files
        if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    )
    if others := [file.name for file in visible if file.suffix.lower() not in suffixes]:
        log.warning("Skipped in %s, as unsupported types: %s", folder, listed(others))
    faults = {
        file: _other_product(folder, file) or _by_product(folder, file) or _fault(file, read)
        for file in visible
        if file.suffix.lower() in suffixes and not _is_notion_view(file)
    }
    # With nothing else to read, a table with no known column is the to-dos, and its error says what to do.
    chosen = [file for file, fault in faults.items() if not fault] or [
        file for file, fault in faults.items() if isinstance(fault, NoDescriptionsError)
    ]
    skipped = sorted(faults.keys() - chosen)
    # A vault or a Takeout has hundreds of notes, which share one warning.
    for cause, alike in grouped(
        (str(faults[file]).removeprefix(str(file)), file) for file in skipped
    ).items():
        likewise = f" So too: {listed([file.name for file in alike[1:]])}" if alike[1:] else ""
        log.warning("Skipped: %s%s%s", alike[0], cause, likewise)
    if not chosen:
        raise NoTodosError(
            f"{folder} holds no corpus file. Add a file of to-dos that ends in {', '.join(suffixes)}."
        )
    return chosen


def _is_notion_view(file: Path) -> bool:
    """Notion writes a database twice: the rows of its current view, and all of them."""
    return is_notions(file) and file.with_stem(f"{file.stem}_all").exists()


def _by_product(folder: Path, file: Path) -> TodoliteError | None:
    """An export holds what people attached to their tasks, and Logseq keeps old copies of its pages."""
    folders = [part.lower() for part in file.relative_to(folder).parts[:-1]]
    is_on_page = folders and is_notions(file.parent) and not is_notions(file)
    if "attachments" in folders or (is_on_page and file.suffix.lower() == ".txt"):
        return TodoliteError(f"{file} is an attachment. To read it, give its own path.")
    if {("logseq", "bak"), ("logseq", "version-files")} & set(pairwise(folders)):
        return TodoliteError(f"{file} is Logseq's copy of a page. To read it, give its own path.")
    return None


def _other_product(folder: Path, file: Path) -> TodoliteError | None:
    """Takeout has a folder for each product, named in any language, and searches have titles too."""
    if "Takeout" not in (folder.name, *file.relative_to(folder).parts)[:-2] or file.suffix.lower() == ".ics":
        return None
    document = Document(file, ".json", NamedColumns())
    try:
        if file.suffix.lower() == ".json" and (
            google_tasks.recognises(document) or keep.recognises(document)
        ):
            return None
    except TodoliteError:
        if file.parent.name in ("Tasks", "Keep"):
            return None  # Reading it reports this.
    return TodoliteError(f"{file} is no task list or note of Takeout's. To read it, give its own path.")


def _fault(file: Path, read: Read) -> TodoliteError | None:
    """Say why a folder can do without a file. A large table is slow to open, so it is taken on trust."""
    suffix, is_large = file.suffix.lower(), file.exists() and file.stat().st_size > _LARGE_BYTES
    if is_large and suffix in TABLE_FORMATS.keys() - {".json"}:
        return None
    if suffix == ".zip" and not is_zipfile(file):
        return TodoliteError(f"{file} is not a zip archive. Download it again.")
    if suffix == ".zip" and is_unzipped(file):
        return TodoliteError(f"{file} is unzipped beside it, and those files are read.")
    try:
        with silenced():
            next(read(file))
    except (NoTodosError, NoDescriptionsError) as error:
        return error
    except TodoliteError:
        pass  # Reading it reports this.
    return None
