"""At a tool call, noting what Stop can no longer find out afterwards."""

from __future__ import annotations

import os
import time

from epitype import checks
from epitype.base import files, head
from epitype.base.jsonio import Json
from epitype.base.projects import find_checkout
from epitype.base.startup import TYPE_CHECKING, Iterator, Sequence
from epitype.base.text import checksum
from epitype.gates import journal, totals
from epitype.gates.worlds import fingerprints, snapshots
from epitype.hosts.steps import Command, Step, Write
from epitype.shell import managers
from epitype.turns import actions, written
from epitype.turns.moments import DUE, MESSAGE, TOTAL, WRITE

if TYPE_CHECKING:
    from epitype.gates.journal import Journal
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.actions import Ran
    from epitype.turns.world import World

_VERSION = 1
_OF_FILES = WRITE, TOTAL, DUE
_LONGEST_SCRIPT = 1024 * 1024
_LONGEST_BODY = 65_536  # GitHub's limit


def watch(book: Rulebook, notes: Journal, world: World, steps: Sequence[Step], call: str) -> None:
    """A command is noted under no rule too, for the receipt. No text of it is kept."""
    looks = snapshots_for(book, notes) if os.path.exists(notes.awaited_path) else None
    if looks:
        looks.close()
    for step in steps:
        row: Json = {"at": time.time(), "call": call, "mark": mark_of(step)}
        if isinstance(step, Write):
            if noted := _before_write(book, world, step):
                notes.note(
                    journal.STEP, **row, **noted, **_branches([world.place_of(step.path)[0]])
                )
        elif isinstance(step, Command):
            is_read = any(map(book.at, (*_OF_FILES, MESSAGE))) or any(
                rule.conditions for rule in book.denying()
            )
            runs = world.runs_of(step) if is_read and len(step.text) <= _LONGEST_SCRIPT else []
            if book.at(MESSAGE):
                row |= _reflogs(runs)
                _keep_bodies(notes, runs)
            named = dict(_files_named(book, world, step, runs))
            if named or any(map(_may_edit_anywhere, runs)):
                looks = looks or snapshots_for(book, notes)
                looks.open(row["at"], _trees(runs, named), named)
                row |= {"named": named, "faults": looks.faults}
            trees = [ran.checkout for ran in runs]
            notes.note(journal.STEP, **row, **_branches(trees), is_command=True)


def _before_write(book: Rulebook, world: World, write: Write) -> Json:
    noted: Json = {}
    paths = dict.fromkeys(map(os.path.realpath, (write.source, write.path)))
    if book.at(DUE):
        noted["was"] = {p: fingerprints.digest_of(fingerprints.content_of(p)) for p in paths}
    rels = [world.place_of(path)[1] for path in paths] if book.at(TOTAL) else []
    if any(rule.covers(rel) for rel in filter(None, rels) for rule, _ in book.at(TOTAL)):
        counts = actions.by_file(write, *map(totals.counter(book), write.resolve()))
        noted["counts"] = [
            (os.path.realpath(path), before, after)
            for path, before, after in counts
            if before != after and None not in (before, after)
        ]
    return {name: value for name, value in noted.items() if value}


def mark_of(step: Step) -> int:
    """By which its row is found again, in a host that gives no id for a call."""
    return checksum(step.text.strip() if isinstance(step, Command) else getattr(step, "path", ""))


def snapshots_for(book: Rulebook, notes: Journal) -> snapshots.Snapshots:
    names = {name for _, name in book.at(WRITE)}
    reads_text = any(checks.get(name).reads_text for name in names)
    count = totals.counter(book) if book.at(TOTAL) else None
    return snapshots.Snapshots(notes, book.keywords(WRITE) if reads_text else None, count)


def _files_named(
    book: Rulebook, world: World, step: Command, runs: list[Ran]
) -> Iterator[tuple[str, int]]:
    """What each command may change in the project, with that command's place in the script."""
    if not any(map(book.at, _OF_FILES)):
        return
    root = world.project.checkout
    names_a_ban = any(name == "forbidden" for _, name, _ in book.candidates(step.text, WRITE))
    for at, ran in enumerate(runs):
        paths = [*ran.run.edits(), *ran.run.searched()]
        if names_a_ban and ran.run.is_generator:
            paths += [*ran.run.outputs(), *managers.files_changed_by(ran.run)]
        for path in map(as_git_names, paths):
            # The path itself may be the root, or a symlink that leads out of the project.
            if world.place_of(os.path.join(os.path.dirname(path), "_"))[1] or path == root:
                yield path, at


def _may_edit_anywhere(ran: Ran) -> bool:
    """Codex does not tell a hook in which folder a command starts, so `../` may lead back in."""
    run = ran.run
    return ran.is_in_project and (run.edits_unnamed or (run.edits_by_hand and "../" in run.text))


def as_git_names(path: str) -> str:
    """Through the symlinks on the way to it, but not its own."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _trees(runs: list[Ran], named: dict[str, int]) -> list[str]:
    folders = [ran.run.cwd for ran in runs if ran.is_in_project and ran.run.edits_by_hand]
    folders = list(dict.fromkeys([*folders, *map(os.path.dirname, named)]))
    return list(dict.fromkeys(filter(None, map(find_checkout, map(os.path.realpath, folders)))))


def _keep_bodies(notes: Journal, runs: list[Ran]) -> None:
    if notes.bodies_path and (paths := list(filter(None, map(written.body_file, runs)))):
        bodies = {path: files.read_text_if_any(path, _LONGEST_BODY) for path in paths}
        files.write_state(notes.bodies_path, _VERSION, bodies)


def kept_body(notes: Journal, path: str) -> str | None:
    return files.read_state(notes.bodies_path, _VERSION).get(path)


def _reflogs(runs: list[Ran]) -> Json:
    trees = {find_checkout(os.path.realpath(ran.run.cwd)) for ran in runs}
    return {
        "moves": {tree: head.moves(tree) for tree in trees if tree},
        "may_commit": any(ran.run.is_generator or ran.run.program in ("git", "gh") for ran in runs),
    }


def _branches(trees: list[str]) -> Json:
    return {"branches": {tree: head.branch(tree) for tree in set(trees)}}
