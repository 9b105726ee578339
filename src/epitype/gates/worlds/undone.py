"""A change that was undone is no change: the file holds again what it held before."""

from __future__ import annotations

from epitype.base.startup import Callable
from epitype.gates.worlds import fingerprints
from epitype.hosts.steps import Step
from epitype.turns.actions import Action, FileChanged, Ran


def without(
    done: list[Action], held: list[tuple[float, str, str]], ended: Callable[[Step], float]
) -> list[Action]:
    """`held` says, oldest first, what digest each path had at the moment before a change."""
    by_path: dict[str, list[int]] = {}
    for at, each in enumerate(done):
        if isinstance(each, FileChanged):
            by_path.setdefault(each.path, []).append(at)
    gits = [(at, each.run) for at, each in enumerate(done) if isinstance(each, Ran)]
    last_commit = max((at for at, run in gits if run.is_git("commit")), default=-1)
    last_restore = max(
        (at for at, run in gits if run.program == "git" and run.is_generator), default=-1
    )
    now: dict[str, str] = {}
    void: set[int] = set()
    for moment, path, digest in held:
        if path in by_path and path not in now:
            now[path] = fingerprints.digest_of(fingerprints.content_of(path))
        if now.get(path) == digest:
            since = [at for at in by_path[path] if ended(done[at].step) > moment]
            if not since or last_commit > since[0]:
                continue  # a commit keeps a change, whatever is checked out afterwards
            status = fingerprints.status_of(path)
            is_by_agent = len(since) > 1 or last_restore > since[0]
            if (
                is_by_agent
                or not status
                or fingerprints.changed_at(status) > ended(done[since[0]].step)
            ):
                void.update(since)
    return [each for at, each in enumerate(done) if at not in void]
