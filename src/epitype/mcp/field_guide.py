"""How to write a rule's fields, for an agent that has only the tool's description to go by."""

from __future__ import annotations

from epitype.base import jsonio

# By argument. A test holds these to the schema, and the skill to the same list.
EXAMPLES: dict[str, object] = {
    "forbid": ["moment", "eval("],
    "forbid_regex": [r"\bList\["],
    "aliases": ["date library"],
    "forbidden_text": ["@ts-ignore"],
    "forbidden_in_replies": ["great question"],
    "forbidden_in_commits": [r"\A.{73}"],
    "forbidden_new_files": ["*.md"],
    "forbidden_removals": ["def test_"],
    "protected": ["/gen/"],
    "max_lines": 400,
    "requires_text": ["SPDX-License"],
    "requires_in_commits": ["Signed-off-by:"],
    "requires_tests": True,
    "requires_run": ["make lint"],
    "requires_change": ["tests/test_{name}.py"],
    "requires_read": ["docs/db.md"],
    "deny_commands": ["git push * main"],
    "ask_commands": ["git commit"],
    "deny_reads": [".env"],
    "ask_edits": ["db/schema.sql"],
    "paths": ["src/**/*.{ts,tsx}"],
    "except_paths": ["tests/"],
    "when_command": ["git push"],
    "when_branch": ["main"],
}

_SYNTAX = (
    "Globs are read as in .gitignore: `*.py` and `gen/` match at any depth, `/gen/` and `a/b` from "
    "the root. A command pattern is a command's leading words and flags, `*` for anything. "
    "`forbid` is literal, in any case, and ignores comments; a text with regex syntax is a Python "
    "regex. paths and except_paths limit all but commands and replies, when_command only "
    "required steps. requires_text is for new files."
)


def text() -> str:
    fields = ", ".join(f"{name} {jsonio.dumps(value)}" for name, value in EXAMPLES.items())
    return f"{_SYNTAX} Fields, as in record_decision: {fields}."
