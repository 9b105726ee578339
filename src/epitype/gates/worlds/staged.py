"""The world of a turn that never happened, and the language in which one is written.

Steps are joined by " then ": `write PATH`, `write PATH: TEXT`, `read PATH`, `run COMMAND`,
`commit MESSAGE`, `say TEXT` and `branch NAME`. `given PATH: TEXT` is a file from before the turn.
"""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence

from epitype.base import files, globs
from epitype.base.projects import Project
from epitype.hosts.steps import DONE, FAILED, Command, Read, Reply, Step, TurnEnd
from epitype.shell import managers
from epitype.turns import written
from epitype.turns.actions import Ran
from epitype.turns.change import BY_HAND, BY_PROGRAM, KnownWrite
from epitype.turns.world import World

_VERB = r"(?:write|read|run|commit|say|branch|given(?= \S+(?:: | then |$))) "


def is_steps(text: str) -> bool:
    """`branch = x` is code, so a branch counts only before another step."""
    return bool(re.match(f"(?:branch \\S+ then )?(?!branch ){_VERB}", text))


class StagedWorld(World):
    """Nothing is run or written. `files` are the project's, by their path in it."""

    def __init__(self, project: Project, files: Mapping[str, str] | None = None) -> None:
        self.staged: list[Step] = []
        super().__init__(project, self.staged)
        self._files = {self._path(rel): text for rel, text in (files or {}).items()}
        self._left: dict[Step, list[KnownWrite]] = {}
        self._shown: list[KnownWrite] = []
        self._branch = ""

    def play(self, script: str) -> None:
        for step in re.split(f" then (?={_VERB})", script):
            verb, _, rest = step.partition(" ")
            if verb == "write":
                self.write(*rest.partition(": ")[::2])
            elif verb == "given":
                rel, _, text = rest.partition(": ")
                self._files[self._path(rel)] = text
            elif verb in ("run", "commit"):
                self.run(rest if verb == "run" else f"git commit -m {shlex.quote(rest)}")
            elif verb == "branch":
                self._branch = rest.strip()
            else:
                self._add(Reply(rest) if verb == "say" else Read(self._path(rest)))

    def write(self, rel: str, text: str) -> None:
        self._add(self._written(rel, text))

    def run(
        self,
        script: str,
        failed: bool = False,
        output: str = "",
        leaves: Mapping[str, str] | None = None,
    ) -> None:
        """Without `leaves`, the files that it leaves behind are those that its text shows."""
        self._add(step := Command(script, self.project.checkout, output))
        step.outcome = FAILED if failed else DONE
        if leaves:
            self._left[step] = [self._written(rel, text, step) for rel, text in leaves.items()]
        else:
            self._shown += [self._as_staged(each) for each in written.files(self.runs_of(step))]

    @property
    def files(self) -> dict[str, str]:
        """As the steps have left them. None lies outside the project."""
        rels = {files.relative_to(path, self.project.checkout): path for path in self._files}
        return {rel: self._files[path] for rel, path in rels.items() if rel}

    def steps(self) -> list[Step]:
        replies = [step.text for step in self.staged[-1:] if isinstance(step, Reply)]
        return [*self.staged, TurnEnd("".join(replies))]

    def edited_by(self, ran: Ran) -> Iterable[str]:
        left = self._left.get(ran.step, ()) if ran.run.edits_unnamed else ()
        return [*ran.run.edits(), *(write.path for write in left)]

    def left_behind(self) -> list[KnownWrite]:
        return self._shown + [write for left in self._left.values() for write in left]

    def generated(self, wanted: Sequence[str], checkout: str) -> bool:
        left = (write.path for writes in self._left.values() for write in writes)
        return any(globs.matches_any(wanted, self.place_of(path)[1]) for path in left)

    def read(self, path: str) -> str | None:
        return self._files.get(path)

    def had_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def branch_before(self, step: Step, checkout: str) -> str:
        return step.branch if step in self.staged else self._branch

    def _add(self, step: Step) -> None:
        step.outcome, step.call, step.branch = DONE, str(len(self.staged)), self._branch
        self.staged.append(step)

    def _written(self, rel: str, text: str, command: Command | None = None) -> KnownWrite:
        path = self._path(rel)
        before, self._files[path] = self._files.get(path), text
        if command is None:
            return KnownWrite(path, before, text)
        runs = [ran.run for ran in self.runs_of(command)]
        is_by_hand = any(run.edits_unnamed or path in run.edits() for run in runs)
        remover = next(filter(None, map(managers.undo_of, runs)), [])
        by = BY_HAND if is_by_hand else BY_PROGRAM
        return KnownWrite(path, before, text, by=by, command=command, remover=remover)

    def _as_staged(self, write: KnownWrite) -> KnownWrite:
        """A command's text and the files so far may show a removal, or that a file is new."""
        path, step = write.path, write.command
        runs = [ran.run for ran in self.runs_of(step)] if step else []
        if path in self._files and any(run.removes and path in run.edits() for run in runs):
            return KnownWrite(path, self._files.pop(path), None, by=BY_HAND, command=step)
        if any(path in run.outputs() or run.program == "touch" for run in runs):
            write.is_new = path not in self._files
        return write

    def _path(self, rel: str) -> str:
        return files.absolute(rel, self.project.checkout)
