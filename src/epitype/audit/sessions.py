"""Finding this project's past sessions, and the records that cannot be read."""

from __future__ import annotations

import os
from typing import NamedTuple

from epitype import hosts
from epitype.base import files
from epitype.base.projects import Project
from epitype.gates.worlds.recorded import PastProject
from epitype.hosts import history, jsonl
from epitype.hosts.past import PastSession
from epitype.hosts.transcripts import Transcript
from epitype.vault.vaults import Scope

TORN, FOREIGN, COMPRESSED, UNREADABLE = "torn", "foreign", "compressed", "unreadable"


class Unread(NamedTuple):
    transcript: str
    why: str


def find(scope: Scope, past: PastProject, since: float) -> tuple[list[PastSession], list[Unread]]:
    """Newest first."""
    ours: dict[str, bool] = {}  # by the folder in which a session started
    led: list[Transcript] = []
    spawned: dict[str, list[Transcript]] = {}
    unread = [
        Unread(path, COMPRESSED)
        for changed, path in jsonl.changed(history.compressed(scope.config))
        if changed >= since
    ]
    for path, transcript in history.try_all(scope.config, since):
        if not transcript:
            why = FOREIGN if os.access(path, os.R_OK) else UNREADABLE
            unread.append(Unread(path, why))
        elif not transcript.led_by_person:
            spawned.setdefault(transcript.session_id, []).append(transcript)
        elif cwd := transcript.cwd.replace("\0", ""):
            if cwd not in ours:
                is_ours = Project(cwd).root == scope.project.root
                ours[cwd] = is_ours or bool(past.removed_worktree(cwd))
            led += [transcript] if ours[cwd] else []
    sessions = [PastSession(each, spawned.get(each.session_id, ())) for each in led]
    return sessions, [each for each in unread if _may_be_ours(scope, each.transcript)]


def _may_be_ours(scope: Scope, path: str) -> bool:
    """Only one host's folders are named after the project in a way that we know."""
    host = hosts.memory_host()
    rel = files.relative_to(path, os.path.join(host.records_folder(scope.config), "projects"))
    roots = scope.project.root, scope.project.checkout
    return rel is None or rel.startswith(tuple(map(host.slug, roots)))
