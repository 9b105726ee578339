"""Scratch files and undone edits, as far as a transcript shows them. They are no changes."""

from __future__ import annotations

import os

from epitype.hosts.patch import PatchedFile
from epitype.hosts.steps import Write
from epitype.shell.effects import Run
from epitype.turns import written
from epitype.turns.actions import Action, FileChanged, Ran


def without(done: list[Action]) -> list[Action]:
    void: set[Action] = set()
    standing: dict[str, list[FileChanged]] = {}  # by path, since the last commit
    created: set[str] = set()
    copies: dict[str, tuple[str, int]] = {}  # each copy's original, and how often that had changed
    run = None  # the command that made the changes which follow it
    for each in done:
        if isinstance(each, Ran):
            run = each.run
            if run.program == "git" and not written.has_failed(each):
                standing = {} if run.is_git("commit") else standing
                for path in _below(_restored_by(run), standing):
                    void.update(standing.pop(path))
            elif run.program == "cp" and len(run.operands) == 2:
                original, copy = map(run.path, run.operands)
                copies[copy] = original, len(standing.get(original, ()))
            continue
        path, step = os.path.join(each.checkout, *each.rel.split("/")), each.step
        own = standing.setdefault(path, [])
        own.append(each)
        kept = len(own)
        by_shell = None if isinstance(step, Write) else run
        if _removes(each, by_shell):
            if scratch := [gone for gone in _below([path], standing) if gone in created]:
                void.update([each], *(standing.pop(gone) for gone in scratch))
        elif len(own) == 1 and _may_create(each, by_shell):
            created.add(path)
        elif by_shell and by_shell.program in ("cp", "mv") and by_shell.operands:
            original, count = copies.get(by_shell.path(by_shell.operands[0]), ("", 0))
            kept = count if original == path else kept
        elif own[1:] and _reverses(each, own[-2]):
            kept -= 2
        void.update(own[kept:])
        del own[kept:]
    return [each for each in done if each not in void]


def _restored_by(run: Run) -> list[str]:
    is_staging = run.has_flag("--staged") and not run.has_flag("--worktree")
    if not run.is_git("checkout", "restore") or is_staging or run.has_flag("--source", "-b"):
        return []
    return [run.path(word) for word in run.operands[1:]]


def _below(roots: list[str], paths: dict[str, list[FileChanged]]) -> list[str]:
    starts = tuple(os.path.join(root, "") for root in roots)
    return [path for path in paths if (path + os.sep).startswith(starts)] if roots else []


def _removes(change: FileChanged, run: Run | None) -> bool:
    step = change.step
    return (
        step.operation == "delete" if isinstance(step, PatchedFile) else bool(run and run.removes)
    )


def _may_create(change: FileChanged, run: Run | None) -> bool:
    """A file that is first written whole and then removed was most likely never the project's."""
    step = change.step
    if isinstance(step, PatchedFile):
        return step.operation == "add"
    if run:
        return bool(run.outputs()) or run.program in ("cp", "touch")
    return type(step) is Write and step.replaced in (None, (None,))


def _reverses(later: FileChanged, earlier: FileChanged) -> bool:
    new, old = later.step, earlier.step
    if not (isinstance(new, Write) and isinstance(old, Write) and (old.added or old.removed)):
        return False
    if type(new) is Write:
        return old.replaced == (new.added,)
    return (new.removed, new.added) == (old.added, old.removed)
