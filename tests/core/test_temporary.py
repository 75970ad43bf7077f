import signal
import subprocess
import sys

SCRIPT = """
import pathlib, signal, sys
from todolite.core.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    signal.raise_signal(signal.SIGTERM)
"""


def test_a_process_that_is_told_to_stop_leaves_the_old_file_and_no_draft(tmp_path):
    (file := tmp_path / "result.csv").write_text("old")
    assert subprocess.run([sys.executable, "-c", SCRIPT, file], check=False).returncode == -signal.SIGTERM
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
