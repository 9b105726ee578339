"""Everything that a release offered is still offered. What goes, the changelog names."""

import re

import pytest

from released import archive, observe
from support.world import REPO, posix_only

pytestmark = pytest.mark.parametrize("release", archive.RELEASES)

CLAUDE_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit", "Bash", "PowerShell", "mcp__db__run")
REMOVED = ["--deep", "--include-noncard"]
# Limits that the released server enforced without saying so. tests/mcp/test_schemas.py checks
# that each is declared exactly where the server refuses.
ENFORCED = {
    *"additionalProperties pattern minimum maximum minItems maxItems minLength maxLength".split()
}


def narrowed(old, new, path):
    """Each way in which the schema `new` refuses what `old` took."""
    if new is None:
        yield f"{path} is gone"
        return
    for keyword in (
        new.keys() - old.keys() - {"properties", "required", "title", "default"} - ENFORCED
    ):
        yield f"{path} has a new constraint: {keyword}"
    if old["type"] != new.get("type", old["type"]) and old["type"] not in new["type"]:
        yield f"{path} is no longer of type {old['type']}"
    for value in set(old.get("enum", ())) - set(new.get("enum", old.get("enum", ()))):
        yield f"{path} no longer takes {value}"
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{path}.{name} became required"
    for name, schema in old.get("properties", {}).items():
        yield from narrowed(schema, new.get("properties", {}).get(name), f"{path}.{name}")
    if "items" in old:
        yield from narrowed(old["items"], new.get("items", old["items"]), f"{path}[]")


def test_every_command_takes_its_flags_and_choices_and_needs_nothing_new(tmp_path, release):
    world = archive.new_world(tmp_path, REPO)
    rejected = observe.rejected(world, archive.recorded("commands", release))
    assert [line for line in rejected if not any(flag in line for flag in REMOVED)] == []
    changelog = (REPO / "docs/changelog.md").read_text("utf-8")
    assert [flag for flag in REMOVED if flag not in changelog] == []


def test_exit_codes_and_json_keys_are_kept(tmp_path, release):
    released = archive.recorded("outcomes", release)
    today = observe.outcomes(archive.unpack(tmp_path, REPO, release), released)
    problems = []
    for line, (code, keys) in released.items():
        code_today, keys_today = today[line]
        if code_today != code:
            problems.append(f"`epitype {line}` exits {code_today}, not {code}")
        problems += [f"`epitype {line}` lacks {key}" for key in keys if key not in keys_today]
    assert not problems, "\n".join(problems)


def test_every_tool_takes_its_arguments_and_answers_with_its_keys(tmp_path, release):
    schemas, results = observe.tools(archive.unpack(tmp_path, REPO, release), release)
    problems = []
    for name, (schema, keys) in archive.recorded("tools", release).items():
        problems += narrowed(schema, schemas.get(name), name)
        problems += [f"{name}'s result lacks {key}" for key in keys if key not in results[name]]
    assert not problems, "\n".join(problems)


@posix_only("the recorded commands")
def test_a_fresh_install_registers_what_the_release_did(tmp_path, release):
    released = archive.recorded("registered", release)
    today = observe.registered(archive.new_world(tmp_path, REPO, release))
    assert set(released["files"]) <= set(today["files"])
    # Codex's trust covers these entries, so any change would switch the hooks off.
    assert today["codex hooks"] == released["codex hooks"]
    for server in ("claude server", "codex server"):
        assert released[server].items() <= today[server].items()
    for event, (group,) in released["claude hooks"].items():
        (group_today,) = today["claude hooks"][event]
        assert group_today["hooks"] == group["hooks"]
        assert ("matcher" in group_today) == ("matcher" in group)
    matcher = today["claude hooks"]["PreToolUse"][0]["matcher"]
    assert [tool for tool in CLAUDE_TOOLS if not re.search(matcher, tool)] == []
