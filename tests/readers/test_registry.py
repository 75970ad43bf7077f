import grimp
import pytest

from todolite.readers.registry import FORMATS, SUFFIXES


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_last_row_of_a_suffix_and_no_other_takes_any_file(suffix):
    *recognisers, last = (each.recognises for each in FORMATS if suffix in each.suffixes)
    assert last is None
    assert all(recognisers)


def test_the_registry_imports_every_app_and_plain_tables_import_none():
    """A stage's source files come from its imports, so this decides what an edit to an app makes stale."""
    graph = grimp.build_graph("todolite", cache_dir=None)
    apps = graph.find_children("todolite.readers.apps")
    assert apps <= graph.find_upstream_modules("todolite.readers.registry")
    for module in ("tables.formats", "tables.column_names", "files"):
        assert not apps & graph.find_upstream_modules(f"todolite.readers.{module}")
