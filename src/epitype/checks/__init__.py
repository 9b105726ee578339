"""The kinds of rule. Each is a field of a decision card, and a module here of the same name."""

from __future__ import annotations

from epitype.base import startup
from epitype.base.startup import TYPE_CHECKING, Any
from epitype.turns.moments import COMMAND, DUE, EDIT, MESSAGE, READ, REPLY, TOTAL, WRITE

if TYPE_CHECKING:
    from epitype.checks.check import Check

# What each kind is asked about. The judge imports and asks no others.
MOMENTS = {
    "forbidden": (WRITE, REPLY, COMMAND),
    "aliases": (REPLY,),
    "forbidden_text": (WRITE,),
    "forbidden_in_replies": (REPLY,),
    "forbidden_in_commits": (MESSAGE,),
    "forbidden_new_files": (WRITE,),
    "forbidden_removals": (TOTAL,),
    "protected": (WRITE,),
    "max_lines": (WRITE,),
    "requires_text": (WRITE,),
    "requires_in_commits": (MESSAGE,),
    "requires_tests": (DUE,),
    "requires_run": (DUE,),
    "requires_change": (DUE,),
    "requires_read": (WRITE, DUE),
    "deny_commands": (COMMAND,),
    "ask_commands": (COMMAND,),
    "deny_reads": (READ,),
    "ask_edits": (EDIT,),
}


def get(name: str) -> Check[Any]:
    """Only a check that is asked for is imported."""
    check: Check[Any] = startup.load(f"checks.{name}").CHECK
    return check


def is_native(name: str) -> bool:
    """Whether the hosts' own rules enforce it, since a hook never stops an action, or asks."""
    return MOMENTS[name] in ((COMMAND,), (READ,), (EDIT,))
