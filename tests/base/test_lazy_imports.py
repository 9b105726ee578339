import shutil
import subprocess
import sys

import pytest

from support.world import REPO


@pytest.fixture
def run(tmp_path):
    shutil.copytree(REPO / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__"))

    def with_probe(source, program):
        (tmp_path / "src/epitype/vault/probe.py").write_text(source)
        opening = "import sys; sys.path.append(sys.argv[1]); import epitype.base.lazy_imports\n"
        command = [sys.executable, "-I", "-S", "-c", opening + program, tmp_path / "src"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    return with_probe


def test_a_module_runs_once_and_only_when_it_is_used(run):
    program = "from epitype.vault import probe; print('imported'); print(probe.mark, probe.mark)"
    assert run("print('ran'); mark = 1", program) == ["imported", "ran", "1", "1"]


def test_a_module_that_failed_fails_again(run):
    attempt = "try: probe.late\nexcept ZeroDivisionError: print('failed')\n"
    program = "from epitype.vault import probe\n" + attempt * 2
    assert run("late = 1 / 0", program) == ["failed", "failed"]
