"""The words of one command that name the files which it changes by hand, or which it lists."""

from __future__ import annotations

import os

from epitype.base.startup import Callable
from epitype.shell import programs
from epitype.shell.commands import standard_input
from epitype.shell.invocation import Invocation
from epitype.shell.parser import Node
from epitype.shell.words import Unresolved, Wildcard

UNNAMED = Unresolved("$()")  # stands for files that the text does not name
_EDITORS = {programs.IN_PLACE, programs.EDITS_LAST, programs.EDITS_EACH}
_DRY_RUNS = ("--check", "--stat", "--numstat", "--dry-run", "--cached", "-whatif", "--help")


def changed_by(node: Node, path: Callable[[str], str]) -> list[str]:
    """Leaves out redirects and inline scripts. `path` makes a word absolute."""
    call = node.call
    may_edit = call.key in ("patch", "git.apply", "find") or call.row.traits & _EDITORS
    if not may_edit or call.has_flag(*_DRY_RUNS):
        return []
    if call.key in ("patch", "git.apply"):
        return _patched(standard_input(node)) or [UNNAMED]
    if call.key == "find":
        return [UNNAMED] if "-delete" in call.arguments else []
    if call.is_a(programs.IN_PLACE):
        return (files_given(call) or [UNNAMED]) if call.has_flag("-i") else []
    if call.is_a(programs.EDITS_LAST):
        return _copied(call, path)
    if not call.is_a(programs.EDITS_EACH) or "directory" in call.option("-itemtype").lower():
        return []
    named = [word for word in files_given(call) if not word.startswith("/dev/")]
    if call.key in ("new-item", "ni") and (name := call.option("-name")):
        return [os.path.join(folder, name) for folder in named or [""]]
    return named or ([] if call.is_a(programs.STORES_INPUT) else [UNNAMED])


def files_given(call: Invocation) -> list[str]:
    """Its operands, without a script, a pattern or a value among them."""
    operands = [word for word in call.targets if word not in ("", "-")]
    if call.is_a(programs.CMDLET):
        named = call.values("-path") or operands[:1]
        return named + operands if call.is_a(programs.REMOVES) else named
    if call.key == "yq" and operands[:1] in (["e"], ["eval"]):
        return operands[2:]
    leads_with_text = call.is_a(programs.IN_PLACE) or call.is_a(programs.SEARCH)
    is_given_apart = call.has_flag("-e", "-f", "--files") and call.family not in ("fd", "fdfind")
    return operands[1:] if leads_with_text and not is_given_apart else operands


def listed_by(call: Invocation) -> list[str]:
    """The folders and globs from which it takes the names that it prints or loops over."""
    if call.key == "for":
        return call.arguments[2:]
    if call.key in ("echo", "printf"):
        return call.operands[1:] if call.key == "printf" else call.operands
    if call.key == "find":
        tests = (at for at, word in enumerate(call.arguments) if word[:1] in "-(!")
        return call.arguments[: next(tests, None)] or ["."]
    return (files_given(call) or ["."]) if call.is_a(programs.LISTS) else []


def _patched(patch: str) -> list[str]:
    lines = patch.splitlines()
    pairs = zip(lines, lines[1:], strict=False)  # noqa: RUF007
    headers = (pair for pair in pairs if pair[0][:4] == "--- " and pair[1][:4] == "+++ ")
    names = (line[4:].partition("\t")[0].strip() for pair in headers for line in pair)
    return [name[2:] if name[:2] in ("a/", "b/") else name for name in names if name != "/dev/null"]


def _copied(call: Invocation, path: Callable[[str], str]) -> list[str]:
    given = [*call.values("-path"), *call.targets, *call.values("-destination", "-t")]
    if len(given) < 2:
        return [UNNAMED, *given]
    *sources, target = given
    moved = sources if call.is_a(programs.MOVES) else []
    if isinstance(target, Unresolved):
        return [target, *moved]
    if call.key in ("rename-item", "ren"):
        return [os.path.join(os.path.dirname(sources[0]), target), *moved]
    arrivals = [
        type(source)(os.path.join(target, os.path.basename(source.rstrip("/"))))
        for source in sources
    ]
    # The disk may be looked at before the command or after it, when a renamed folder exists too.
    is_folder = os.path.isdir(path(target)) and (
        os.path.lexists(path(arrivals[0])) or os.path.isfile(path(sources[0]))
    )
    is_many = len(sources) > 1 or isinstance(sources[0], Wildcard) or target in (".", "..")
    is_into = is_folder or is_many or target.endswith("/") or call.has_flag("-t")
    return [*(arrivals if is_into else [target]), *moved]
