import shutil
import subprocess
import sys

from support.world import REPO


def test_bytecode_is_used_only_while_it_matches_its_source(tmp_path):
    shutil.copytree(REPO / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__"))
    source = tmp_path / "src/epitype/vault/__init__.py"
    program = (
        "import sys; sys.path.append(sys.argv[1]); import epitype.base.quick_import;"
        "import epitype.vault.scalars as inner, epitype.vault as outer;"
        "print(*(getattr(m.__loader__, '__name__', 'python') for m in (outer, inner)), outer.mark)"
    )

    def load():
        command = [sys.executable, "-I", "-S", "-c", program, tmp_path / "src"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    source.write_text("mark = 1\n")
    assert load() == ["python", "python", "1"]
    assert load() == ["_Bytecode", "_Bytecode", "1"]
    source.write_text("mark = 22\n")
    assert load() == ["python", "_Bytecode", "22"]
