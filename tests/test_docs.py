"""The docs stay true. `EPITYPE_TEST_UPDATE_DOCS=1` rewrites docs/commands.md from the parsers."""

import argparse
import os
import re

import pytest

from epitype.cli import main
from epitype.dream.upkeep import templates
from epitype.lint import card_lint
from epitype.mcp.server import TOOLS
from epitype.vault.card import Card
from epitype.vault.lint import _SYNTAX
from support.world import REPO

DOCS = REPO / "docs"
PAGES = [REPO / "README.md", *DOCS.glob("*.md")]
INTRODUCTION = """\
# Commands

A bare `epitype` is `epitype status`. `help` lists the everyday commands, `help all` every one,
and `help COMMAND` explains one. Commands use the vaults
that apply in the current directory, and all take `--home DIR`. `epitype-graft` is another name for
`install`, `uninstall`, `vaults`, `relocate`, `doctor` and `trust`.

The exit code is 0 for success, 1 for a failure or a finding, 2 for bad usage or unusable input,
3 if another build or dream is running, and 70 for a bug.
"""


def section(name):
    actions = [each for each in main.parser_for(name)._actions if each.dest not in ("help", "home")]
    positionals = [value_of(each) for each in actions if not each.option_strings]
    lines = [f"### {' '.join([name, *positionals])}", "", sentence(main.COMMANDS[name]), ""]
    for action in actions:
        assert action.help, f"{name} {action.dest} has no help"
        spelled = " ".join(filter(None, [", ".join(action.option_strings), value_of(action)]))
        lines.append(
            f"- `{spelled}`{' (required)' * bool(action.required and action.option_strings)}: "
            f"{action.help}"
        )
    return "\n".join(lines).rstrip() + "\n"


def value_of(action):
    if action.nargs == 0 or isinstance(action, argparse.BooleanOptionalAction):
        return ""
    value = action.metavar or "|".join(action.choices)
    return {"?": f"[{value}]", "*": f"[{value}...]", "+": f"{value}..."}.get(action.nargs, value)


def sentence(text):
    return text[0].upper() + text[1:] + "."


def test_the_command_reference_is_current():
    groups = {"Everyday": main.EVERYDAY, "Further": main.FURTHER}
    parts = [
        part for title, names in groups.items() for part in (f"## {title}\n", *map(section, names))
    ]
    text = "\n".join([INTRODUCTION, *parts])
    if os.environ.get("EPITYPE_TEST_UPDATE_DOCS"):
        (DOCS / "commands.md").write_text(text, "utf-8")
    assert (DOCS / "commands.md").read_text("utf-8") == text


def test_every_tool_is_documented_with_its_arguments():
    documented = dict(
        re.findall(r"`(\w+)\((.*?)\)`", (DOCS / "memory-tools.md").read_text("utf-8"))
    )
    assert documented == {
        name: ", ".join([*tool.required, *(f"{each}?" for each in tool.optional)])
        for name, tool in TOOLS.items()
    }


def test_every_template_and_lint_code_is_documented():
    assert all(f"`{name}`" in (DOCS / "upkeep.md").read_text("utf-8") for name in templates.NAMES)
    paths = (REPO / "src/epitype").rglob("*.py")
    source = "".join(p.read_text("utf-8") for p in paths if p.stem.endswith(("lint", "faults")))
    codes = {*re.findall(r'(?:FAIL|WARN|level),\s+"([a-z0-9-]+)"', source), *_SYNTAX}
    assert len(codes) > 20
    assert {
        code for code in codes if f"`{code}`" not in (DOCS / "cards.md").read_text("utf-8")
    } == set()


def test_the_example_card_passes_lint():
    example = (DOCS / "cards.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    assert card_lint.check(Card("", "a.md", example)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands_are_real(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", text):
        headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]
    for name, rest in re.findall(
        r"(?:`|^\$ |^|shims/)epitype ([a-z-]+)([^`\n]*)", text, re.MULTILINE
    ):
        assert set(re.findall(r"--[a-z-]+", rest)) <= set(
            main.parser_for(name)._option_string_actions
        )
