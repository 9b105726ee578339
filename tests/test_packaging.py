import os
import subprocess
import sys
import venv
import zipfile

import pytest

from support.world import HOOK_SHIM, IMPORT, ORDERS, REPO, WINDOWS, snapshot

SHOWN = (
    "- Decision orders-db: Orders stay in PostgreSQL",
    "Epitype refused this write",
    "gen/api.ts is protected",
    "Epitype blocked this reply",
    "against the rule tests",
    "against the rule no-ai-coauthor",
)


def test_the_demo_runs_from_a_checkout_and_touches_no_home(bare):
    output = bare.run("demo", env={"CLAUDECODE": "1", "CODEX_HOME": str(bare.home / ".codex")})
    assert [text for text in SHOWN if text not in " ".join(output.split())] == []
    assert snapshot(bare.home) == snapshot(bare.root / "tmp") == {}


@pytest.mark.parametrize("source", [str(REPO), f"git+{REPO.as_uri()}"], ids=["wheel", "git-url"])
def test_installed_outside_the_checkout(bare, source):
    if source.startswith("git+") and not (REPO / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run(
        [*pip, "wheel", "--no-index", "--no-build-isolation", "-w", bare.root, source], check=True
    )
    (wheel,) = bare.root.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if "dist-info" not in name} == {
            "epitype"
        }
    venv.create(bare.root / "venv", symlinks=not WINDOWS)
    scripts = bare.root / "venv" / ("Scripts" if WINDOWS else "bin")
    subprocess.run(
        [*pip, "--python", bare.root / "venv", "install", "--no-index", wheel], check=True
    )

    path = os.pathsep.join([str(scripts), bare.env["PATH"]])

    bare.program = [scripts / "epitype-graft"]
    bare.install()
    bare.program = [scripts / "epitype"]
    assert all(text in bare.run("demo") for text in SHOWN[:1])
    bare.run("decide", *ORDERS)
    assert bare.write("a.js", IMPORT).refusal
    bare.run("pause")
    assert "run: epitype resume" in bare.start(env={"PATH": path}).notice
    bare.run("resume")
    assert str(REPO) not in (bare.home / HOOK_SHIM).read_text()
    bare.run("doctor")
    bare.run("exam", "--strict")
    bare.run("report")
    assert "created .gitignore" in bare.run("init", "vault", "--template", "team")
