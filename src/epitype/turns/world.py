"""The world in which steps are judged. This base knows only what the steps themselves say."""

from __future__ import annotations

import os

from epitype.base import files, globs
from epitype.base.projects import Project, find_checkout
from epitype.base.startup import TYPE_CHECKING, Iterable, Iterator, Sequence
from epitype.hosts.steps import FAILED, REFUSED, Command, Read, Step, Words, Write
from epitype.shell import effects
from epitype.turns import actions, written
from epitype.turns.doubts import CannotKnow

if TYPE_CHECKING:
    from epitype.turns.actions import Action, Counter, FileChanged, Message, Ran, Recount
    from epitype.turns.change import Change, KnownWrite

_RESTORING = ("checkout", "restore", "reset", "stash", "revert")


class World:
    """`turn` is the one that is judged, and `earlier` those before it, newest first.

    Any question may raise `CannotKnow`.
    """

    shows_commands = True  # false where only files are known

    def __init__(
        self, project: Project, turn: Sequence[Step] = (), earlier: Sequence[Sequence[Step]] = ()
    ) -> None:
        self.project = project
        self._turn = turn
        self._earlier = earlier
        self.requested: dict[str, list[str]] = {}  # by key, the bans that the owner brought up
        self.test_runs: dict[Ran, bool] = {}  # each rule asks which they are, and the receipt
        self._runs: dict[Step, list[Ran]] = {}
        self._real: dict[str, str] = {}
        self._checkouts: dict[str, str] = {}

    # The session.

    def turn(self) -> Sequence[Step]:
        return self._turn

    def earlier_turns(self) -> Iterable[Sequence[Step]]:
        return self._earlier

    def owners_words(self) -> str:
        return "\n".join(step.text for step in self.turn() if isinstance(step, Words))

    def is_still_at_work(self) -> bool:
        """Whether background work goes on, after which the agent will stop again."""
        return False

    def has_read(self, glob: str, checkout: str, before: Step | None) -> bool:
        """Whether such a file was read in this session, `before` a step or by the turn's end."""
        turn = list(self.turn())
        so_far = turn[: turn.index(before)] if before in turn else turn
        return any(self.reads(steps, glob) for steps in (so_far, *self.earlier_turns()))

    def reads(self, steps: Iterable[Step], glob: str) -> bool:
        return any(globs.matches_any([glob], rel) for rel in self.files_read(steps))

    def files_read(self, steps: Iterable[Step]) -> Iterator[str]:
        paths = (path for step in steps for path in self.paths_read(step))
        return filter(None, (self.place_of(path)[1] for path in paths))

    def paths_read(self, step: Step) -> list[str]:
        if isinstance(step, Read):
            return [] if step.outcome in (FAILED, REFUSED) else [step.path]
        return [path for ran in self.runs_of(step) for path in ran.run.reads()]

    # What the turn did.

    def actions(self) -> list[Action]:
        return self.actions_of(self.turn())

    def actions_of(self, steps: Iterable[Step]) -> list[Action]:
        found: list[Action] = []
        for step in steps:
            if isinstance(step, Write) and step.outcome not in (FAILED, REFUSED):
                found += self.changes_to(step, dict.fromkeys((step.source, step.path)))
            for ran in self.runs_of(step):
                found += [ran, *self.changes_to(step, self.edited_by(ran))]
        return found

    def ran(self) -> list[Ran]:
        return [each for step in self.turn() for each in self.runs_of(step)]

    def runs_of(self, step: Step) -> list[Ran]:
        if not isinstance(step, Command) or step.outcome == REFUSED:
            return []
        if step not in self._runs:
            self._runs[step] = []
            for run in effects.runs(step.text, step.cwd, step.is_powershell):
                checkout, inside = self.place_of(os.path.join(run.cwd, "_"))
                checkout = checkout if inside else find_checkout(run.cwd) or run.cwd
                self._runs[step].append(actions.Ran(step, run, checkout, bool(inside)))
        return self._runs[step]

    def edited_by(self, ran: Ran) -> Iterable[str]:
        """The files that a command changed by hand."""
        return ran.run.edits()

    def changes_to(self, step: Step, paths: Iterable[str]) -> Iterator[FileChanged]:
        for checkout, rel in map(self.place_of, paths):
            if rel and not f"{rel}/".startswith(".git/"):
                yield actions.FileChanged(step, checkout, rel)

    def ignored(self, changes: Sequence[FileChanged]) -> set[FileChanged]:
        """Those that are no work on the project. It may cost, so ask only before blaming."""
        return set()

    def generated(self, wanted: Sequence[str], checkout: str) -> bool:
        """Whether a program that this turn ran changed a file that these globs match."""
        if any(ran.run.is_generator for ran in self.ran()):
            raise CannotKnow("a program may have made the change")
        return False

    def left_behind(self) -> list[KnownWrite]:
        """What the turn's shell commands wrote, as far as it still stands."""
        return written.files(self.ran())

    def rewritten(self) -> list[Write]:
        """Every write of the turn, by tool and by shell."""
        if any(ran.run.edits_unnamed or ran.run.is_git(*_RESTORING) for ran in self.ran()):
            raise CannotKnow("a command changed files that it does not name")
        by_tool = (step for step in self.turn() if isinstance(step, Write))
        return [*(w for w in by_tool if w.outcome not in (FAILED, REFUSED)), *self.left_behind()]

    def may_have_recounts(self) -> bool:
        """A quick first look."""
        return True

    def recounts(self, count: Counter) -> list[Recount]:
        """What each write gained and lost. Of a part of a file, the difference is still right."""
        found: list[Recount] = []
        for write in self.rewritten():
            step = getattr(write, "command", None) or write
            before, after = map(count, texts := write.resolve())
            is_shown = bool(texts[0]) or getattr(write, "is_whole", True)
            for path, old, new in actions.by_file(write, before, after):
                gained = actions.gained(old, new) if is_shown else None
                for each in self.changes_to(step, [path]):
                    found.append(actions.Recount(step, each.checkout, each.rel, gained))
        return actions.without_ignored(found, self.ignored)

    def messages(self) -> list[Message]:
        """Of the commits and the pull request that the turn made."""
        return [*written.commits(self.ran()), *self.pull_request()]

    def pull_request(self) -> list[Message]:
        return written.pull_request(self.ran(), self.text_given_to)

    def text_given_to(self, reader: Ran, path: str) -> str | None:
        """What a file held when a command read it, if a step of the turn wrote it whole."""
        text = None
        for step in self.turn():
            if isinstance(step, Write) and step.path == path:
                text = None if step.removed else step.added
            for ran in self.runs_of(step):
                if ran is reader:
                    return text
                text = ran.run.printed() or None if path in ran.run.outputs() else text
        return text

    # The files.

    def read(self, path: str) -> str | None:
        """A file of the project; None if there is none, or it is not known."""
        return None

    def is_new(self, change: Change) -> bool:
        """Whether it adds a file to the project. A scratch file or a plan elsewhere is none."""
        return change.may_be_new() and any(self.changes_to(change.write, [change.path]))

    def is_gone(self, checkout: str, rel: str) -> bool:
        """Whether the turn, having changed it, leaves no such file."""
        changes = (
            each for each in reversed(self.actions()) if isinstance(each, actions.FileChanged)
        )
        last = next((e.step for e in changes if (e.checkout, e.rel) == (checkout, rel)), None)
        if isinstance(last, Write):
            return self.place_of(last.path)[1] != rel or last.is_deletion
        return any(
            self.place_of(path) == (checkout, rel)
            for ran in (self.runs_of(last) if last else ())
            for path in ran.run.vacates()
        )

    def had_folder(self, path: str) -> bool:
        return True

    def branch(self, step: Step, checkout: str) -> str:
        """The branch on which a step was taken; "" for none."""
        if any(ran.run.is_git("checkout", "switch") for ran in self.runs_of(step)):
            raise CannotKnow("the command itself changes the branch")
        return self.branch_before(step, checkout)

    def branch_before(self, step: Step, checkout: str) -> str:
        if not step.branch:
            raise CannotKnow("the branch was not recorded")
        return step.branch

    def checkout_of(self, path: str) -> str:
        """From which the rules' globs start for this file."""
        return self.place_of(path)[0]

    def real(self, path: str) -> str:
        """Behind any symlinks. A bulk edit asks for thousands of paths, each several times."""
        if path not in self._real:
            self._real[path] = os.path.realpath(path)
        return self._real[path]

    def place_of(self, path: str) -> tuple[str, str]:
        """The work tree of the project that holds `path`, and the path in it; "" if none does."""
        folder, project = os.path.dirname(path := self.real(path)), self.project
        if folder not in self._checkouts:
            found = find_checkout(folder) or project.checkout
            is_ours = found == project.checkout or Project(found).root == project.root
            self._checkouts[folder] = found if is_ours else project.checkout
        checkout = self._checkouts[folder]
        return checkout, globs.within(checkout, files.relative_to(path, checkout) or "")
