"""Which files changed around a shell command: what git lists as changed, before it and after.

Git lists no file that it ignores, so those that the command names are looked at as well.
"""

from __future__ import annotations

import os
import time

from epitype.base import files, git
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json
from epitype.base.projects import find_checkout
from epitype.base.startup import TYPE_CHECKING, Iterable, Iterator
from epitype.gates import journal
from epitype.gates.journal import Journal
from epitype.gates.worlds import fingerprints
from epitype.gates.worlds.fingerprints import TextChanges
from epitype.hosts.steps import MAX_FILE_BYTES
from epitype.turns.change import text_of

if TYPE_CHECKING:
    from epitype.turns.actions import Counter

MOST_FILES = 5_000  # in a named folder outside git; and that are read for one snapshot

_VERSION = 1
_MOST_BYTES = 64 * 1024 * 1024  # read for one snapshot; other files are known by size and time
_MOST_BYTES_BY_LINE = 1024 * 1024  # after that, only files that name a ban are known line by line


class Snapshots:
    """`wanted` are the keywords of the rules about text; None if there is no such rule.

    `count` is likewise for the rules about totals.
    """

    def __init__(self, notes: Journal, wanted: list[str] | None, count: Counter | None) -> None:
        self._count = count
        self._notes = notes
        self._wanted = wanted
        self._last = files.read_state(notes.snapshot_path, _VERSION)
        self._is_fresh = False
        self._bytes_left, self._files_left = _MOST_BYTES, MOST_FILES
        self.faults: list[str] = []

    @property
    def taken_at(self) -> float:
        return float(self._last.get("at", 0))

    def open(self, step: float, checkouts: Iterable[str], named: Iterable[str]) -> None:
        """Look before the step with this id runs."""
        # If the last look found nothing, a parallel call's hook may have taken it too early.
        self.close(even_if_closed=not self._is_fresh and self._last.get("was_idle", False))
        known = self._last if self._is_fresh else {"trees": {}, "named": [], "files": {}}
        trees = [each for each in checkouts if each not in known["trees"]]
        more = self._take(trees, [path for path in named if path not in known["named"]])
        self._last = {
            "at": time.time(),
            "open": [step],
            "trees": known["trees"] | more["trees"],
            "named": known["named"] + more["named"],
            "files": more["files"] | known["files"],
        }
        self._save()
        files.touch(self._notes.awaited_path)

    def close(self, even_if_closed: bool = False) -> None:
        """Note what has changed since the last look, if a step may have changed something."""
        before = self._last
        files.remove(self._notes.awaited_path)
        if not before or not (before.get("open") or even_if_closed):
            return
        after = self._take(before["trees"], before["named"], before["files"])
        changed = self._compare(before, after)
        around = {"steps": before.get("open", []), "since": before["at"]}
        self._notes.note(journal.CHANGED, **around, files=changed, faults=self.faults)
        self._last, self._is_fresh = after | {"was_idle": not changed}, True
        self._save()

    def _save(self) -> None:
        files.write_state(self._notes.snapshot_path, _VERSION, self._last)

    def _take(self, trees: Iterable[str], named: list[str], also: Iterable[str] = ()) -> Json:
        at, heads = time.time(), {}
        listed: dict[str, bool] = {}
        for checkout in trees:
            try:
                heads[checkout], found = git.changes(checkout)
                listed |= {os.path.join(checkout, *rel.split("/")): found[rel] for rel in found}
            except UsageError as error:
                self.faults.append(str(error))
        paths = dict.fromkeys([*self._files_named(named, heads), *listed, *also])
        prints = {path: self._look_at(path, listed.get(path, True)) for path in paths}
        return {"at": at, "trees": heads, "named": named, "files": prints}

    def _files_named(self, named: list[str], listed_by_git: Json) -> Iterator[str]:
        for path in named:
            if not os.path.isdir(path):
                yield path
            elif find_checkout(path) not in listed_by_git:
                found = files_under(path, MOST_FILES + 1)
                if len(found) > MOST_FILES:
                    self.faults.append(f"only {MOST_FILES:,} files of {path} were looked at")
                yield from sorted(found)[:MOST_FILES]

    def _look_at(self, path: str, is_tracked: bool) -> Json:
        if not (status := fingerprints.status_of(path)):
            return {"digest": ""}
        stamp, known = fingerprints.stamp_of(status), self._last.get("files", {}).get(path, {})
        found = {"digest": stamp}
        if known.get("stamp") == stamp:
            found = known
        elif self._may_read(status.st_size) and status.st_size <= MAX_FILE_BYTES:
            found = self._fingerprint(fingerprints.content_of(path))
        return {**found, "stamp": stamp, "is_tracked": is_tracked}

    def _fingerprint(self, data: bytes | None) -> Json:
        is_hurried = _MOST_BYTES - self._bytes_left - len(data or b"") > _MOST_BYTES_BY_LINE
        found = fingerprints.of(data, self._wanted, is_hurried)
        return found | {"counts": self._count(text_of(data))} if self._count else found

    def _may_read(self, size: int) -> bool:
        self._files_left -= 1
        self._bytes_left -= min(size, MAX_FILE_BYTES)
        return self._files_left >= 0 and self._bytes_left >= 0

    def _compare(self, before: Json, after: Json) -> Json:
        old, new = dict(before["files"]), dict(after["files"])
        for checkout, commit in before["trees"].items():
            try:
                self._add_committed(checkout, commit, after["trees"].get(checkout), old, new)
            except UsageError as error:
                self.faults.append(str(error))
        pairs = {
            path: (was, now)
            for path, now in new.items()
            if (was := old.get(path, {"digest": "", "lines": ""}))["digest"] != now["digest"]
        }
        text = TextChanges(pairs.values())
        changes = {path: self._change(path, was, now, text) for path, (was, now) in pairs.items()}
        for checkout, commit in before["trees"].items():
            for path, (_, now) in pairs.items():
                if now.get("keywords") and (rel := files.relative_to(path, checkout)):
                    changes[path]["blob"] = checkout, f"{commit}:{rel}"
        return changes

    def _add_committed(
        self, checkout: str, was: str, now: str | None, old: Json, new: Json
    ) -> None:
        """A file that git did not list held what HEAD held. A commit since hides its change."""
        if now and now != was:
            for name in git.changed_between(checkout, was, now):
                path = os.path.join(checkout, *name.split("/"))
                new[path] = new.get(path) or self._look_at(path, True)
        unlisted = {p: rel for p in new if p not in old and (rel := files.relative_to(p, checkout))}
        if not (was and unlisted):
            return
        self._bytes_left, self._files_left = _MOST_BYTES, MOST_FILES
        with git.blob_reader(checkout, MAX_FILE_BYTES) as read:
            for path, name in unlisted.items():
                if not self._may_read(files.size_of(path)):
                    old[path] = {"digest": was}
                elif (data := read(f"{was}:{name}")) is not None:
                    old[path] = self._fingerprint(data)

    def _change(self, path: str, was: Json, now: Json, text: TextChanges) -> Json:
        """A removed file has no time of its own, but its folder's is no earlier."""
        holder = path
        while not os.path.exists(holder):
            holder = os.path.dirname(holder)
        change = {
            "was": was["digest"],
            "is": now["digest"],
            "at": fingerprints.changed_at(os.stat(holder)),
            "was_tracked": was.get("is_tracked", True),
        }
        if "lines" in now and ("keywords" in was or not was["digest"]):
            change |= text.added_to(path, was, now)
        counts: list[Json | None] = [
            each.get("counts") if each["digest"] else {} for each in (was, now)
        ]
        if counts[0] != counts[1] and None not in counts:
            change["counts"] = counts
        return change


def files_under(folder: str, most: int) -> list[str]:
    found: list[str] = []
    for parent, _, names in os.walk(folder):
        found += (os.path.join(parent, name) for name in names)
        if len(found) >= most:
            break
    return found[:most]
