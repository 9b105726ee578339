"""What a shell command leaves behind. A file is copied before the command, and compared at Stop.

Git is no measure for this: the owner's uncommitted work would be blamed on the agent.
"""

from __future__ import annotations

import os

from epitype import checks
from epitype.base import files, git, launch
from epitype.base.jsonio import Json
from epitype.base.startup import Iterator
from epitype.base.text import checksum
from epitype.checks.check import Judgement
from epitype.gates import deeds, write
from epitype.gates.journal import Journal
from epitype.hosts.steps import MAX_FILE_BYTES
from epitype.rules.candidates import Suspects
from epitype.rules.change import Batch, KnownWrite, text_of
from epitype.rules.rulebook import Rulebook
from epitype.shell import effects, managers
from epitype.shell.effects import Run


def watch(book: Rulebook, notes: Journal, run: Run, suspects: Suspects, script: str) -> None:
    """Copy each file that `run` may change, if one of `suspects` cares about it."""
    by_hand = run.edits()
    touched = dict.fromkeys(run.outputs(), False) | dict.fromkeys(by_hand, True)
    if any(checks.get(field).watches(found, "", False) for _, field, found in suspects):
        touched |= dict.fromkeys(managers.files_changed_by(run), False)
    for named, is_by_hand in touched.items():
        for path in effects.files_under(named):
            checkout, rel = deeds.place_of(path, book.scope.project)
            watchers = [
                [rule.key, field]
                for rule, field, found in suspects
                if rel and rule.covers(rel) and checks.get(field).watches(found, rel, is_by_hand)
            ]
            if watchers:
                undo = [] if is_by_hand else managers.undo_of(run)
                origin = {"script": checksum(script), "removes": named if run.removes else ""}
                notes.keep_copy(
                    path, MAX_FILE_BYTES, checkout=checkout, by=watchers, undo=undo, **origin
                )


def judge(book: Rulebook, copies: list[Json], refused: list[str]) -> Iterator[Judgement]:
    """`refused` are the scripts that the host did not run after all."""
    unrun, cleaned = set(map(checksum, refused)), _cleaned(copies)
    copies = [row for row in copies if row["script"] not in unrun and row["removes"] not in cleaned]
    earliest = {row["path"]: row for row in reversed(copies)}
    changed = [
        (row, KnownWrite(path, path, text_of(before), text_of(after)))
        for path, row in earliest.items()
        if (before := _content(row["copy"])) != (after := _content(path))
        and (before is not None or not row["copy"])
    ]
    batch = Batch([each for _, each in changed])
    for row, each in changed:
        watchers = [pair for copy in copies if copy["path"] == each.path for pair in copy["by"]]
        named = set()
        for found in write.judge(book, batch, each, row["checkout"]):
            cause = found.rule.key, found.option.lower()
            if [found.rule.key, found.check.field] in watchers and cause not in named:
                named.add(cause)
                found.why += ", and a shell command of this turn changed it"
                found.remedy = _remedy(row, found)
                yield found


def _cleaned(copies: list[Json]) -> set[str]:
    """What was removed for a generator to make anew, and removed folders that git ignores."""
    cleaned = {row["removes"] for row in copies if os.path.exists(row["removes"])}
    folders = {r["removes"]: r["checkout"] for r in copies if r["removes"] not in ("", r["path"])}
    for folder, checkout in folders.items():
        cleaned |= {folder} if git.ignored(checkout, [f"{folder}/"]) else set()
    return cleaned


def _remedy(row: Json, found: Judgement) -> str:
    path = launch.quote(row["path"])
    if not found.line:  # the file as a whole is the fault
        undo = f"cp {launch.quote(row['copy'])} {path}" if row["copy"] else f"rm {path}"
        return f"undo that with `{undo}`"
    if row["undo"]:
        command, *packages = row["undo"]
        added = [name for name in packages if name.lower() in found.excerpt.lower()]
        return (
            f"take it out with `{command} {' '.join(map(launch.quote, added or [found.option]))}`"
        )
    return "take it out again"


def _content(path: str) -> bytes | None:
    return files.read_bytes(path, MAX_FILE_BYTES) if os.path.isfile(path) else None
