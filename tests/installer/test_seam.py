"""A host is one folder and one registry line; the installer knows none of them."""

import json
import re
import sys

from epitype import hosts
from support.world import REPO, put, snapshot

HOST = """
from epitype.hosts.base import Host

class Quill(Host):
    name, title, default_folder, folder_variable = "quill", "Quill", ".quill", "QUILL_HOME"
    shell_markers, watched_tools = (), ("Write",)

HOST = Quill()
"""
SETUP = """
from epitype.hosts.setup.base import OK, Diagnosis
from epitype.hosts.setup.documents import JsonFile
from epitype.hosts.setup.hook_entries import HooksFileSetup

class SETUP(HooksFileSetup):
    hooks_file = "quill.json"

    def register(self, plan, ledger):
        self.add_hooks(document := JsonFile(self.hooks_path))
        ledger.change_host_file(plan, document.path, document.rendered(), "Quill hooks")

    def unregister(self, plan, ledger):
        self.remove_hooks(ledger.opened(self.hooks_path))

    def diagnose(self, project):
        yield Diagnosis(OK, "ink", "Quill has ink")
"""
WITH_QUILL = f"""
import sys
sys.path.insert(0, {str(REPO / "src")!r})
from epitype import hosts
hosts.__path__.append(sys.argv.pop(1))
hosts.NAMES += ("quill",)
from epitype.cli.main import main
sys.exit(main())
"""


def test_no_host_is_named_in_the_installer():
    names = re.compile(rf"(?<![a-z])({'|'.join(hosts.NAMES)})(?![a-z])", re.IGNORECASE)
    sources = list((REPO / "src/epitype/installer").glob("*.py"))
    assert sources and [p.name for p in sources if names.search(p.read_text("utf-8"))] == []


def test_a_fourth_host_gets_its_own_config_and_nobody_elses(bare):
    put(bare.root / "more/quill/__init__.py", HOST)
    put(bare.root / "more/quill/setup.py", SETUP)
    bare.program = [sys.executable, "-c", WITH_QUILL, str(bare.root / "more")]
    settings = put(bare.home / ".quill/quill.json", '{"ink":"blue"}')
    assert "Installed for Claude Code, Codex, Quill" in bare.install("--no-mcp")
    made = {name for name in snapshot(settings.parent) if ".bak_" not in name}
    assert made == {"quill.json", "skills/epitype/SKILL.md"}
    data = json.loads(settings.read_text())
    assert data.keys() == {"ink", "hooks"}
    assert data["hooks"]["Stop"][0]["hooks"][0]["command"].endswith("epitype-hook stop quill")

    bare.run("decide", "pm", "Use pnpm.", "--deny-command", "yarn", "--global")
    assert "Quill cannot express `yarn`" in bare.run("native-rules", "--apply")
    output = bare.run("doctor", "--dry-run")
    assert "Quill: all five hooks are registered" in output and "Quill has ink" in output

    bare.run("uninstall")
    assert settings.read_text() == '{"ink":"blue"}'
    assert [path.name for path in settings.parent.iterdir() if ".bak_" not in path.name] == [
        "quill.json"
    ]
