"""The world of a past session: what its transcript shows, judged as the hooks would have."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile

from epitype.base import files, git, globs
from epitype.base.projects import Project
from epitype.checks.check import BROKEN
from epitype.gates import denied
from epitype.gates.judge import judge
from epitype.gates.verdict import Verdict
from epitype.gates.worlds import taken_back
from epitype.hosts.past import PastSession, PastTurn
from epitype.hosts.patch import PatchedFile
from epitype.hosts.results import RETOLD
from epitype.hosts.steps import REFUSED, RUNNING, Command, Reply, Step, TurnEnd, Write
from epitype.rules.rulebook import Rulebook
from epitype.turns import written
from epitype.turns.actions import Action, FileChanged, Message, Ran
from epitype.turns.change import Change, KnownWrite
from epitype.turns.doubts import NotYet
from epitype.turns.moments import DUE, READ, TOTAL
from epitype.turns.world import World

_MOST_TURNS = 20  # that are looked back on, as by the hooks
_MOST_PLACES = 20_000
# Half of all commands only look around, and it is slow to find that out by parsing them.
_ONLY_LOOKS = re.compile(
    r"""(?:\s*+(?:cd|ls|cat|echo|rg|grep|head|tail|wc|nl|pwd|jq|sleep|which|sed\ -n(?!\S)(?!.*\ -i)
        |git\ (?:status|diff|log|show|rev-parse|ls-files|fetch)
        |gh\ (?:api|run\ (?:view|list|watch)|(?:pr|issue)\ (?:view|list|diff|checks))
      )(?![\w./-])
      (?:2>&1|2>/dev/null|\\.|'[^']*+'|"(?:[^"`$\\]|\\.)*+"|[^;&|<>`$()'"\\\n])*+
      (?:&&|\|\|?|[;\n]|\Z))++""",
    re.VERBOSE,
).fullmatch


class PastProject:
    """What the worlds of one project share.

    Of today's files only what git ignores and the scripts behind `make test` and the like are
    used. They change slowly, and a transcript never shows them.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self._places: dict[str, tuple[str, str]] = {}
        self._ignored: dict[str, bool] = {}
        self._today = World(project)

    def place_of(self, path: str) -> tuple[str, str]:
        if path not in self._places:
            if len(self._places) > _MOST_PLACES:
                self._places, self._today = {}, World(self.project)
            tree = self.removed_worktree(path)
            rel = globs.within(self.project.checkout, files.relative_to(path, tree) or "")
            self._places[path] = (tree, rel) if tree else self._today.place_of(path)
        return self._places[path]

    def real(self, path: str) -> str:
        return self._today.real(path)

    def removed_worktree(self, path: str) -> str:
        """The one that held `path`, if it lay where hosts and people keep them; else ""."""
        head, found, rest = os.path.normpath(path).rpartition(f"worktrees{os.sep}")
        if not (found and (head.endswith(".") or os.path.basename(head[:-1]).startswith("."))):
            return ""
        name, inner, *_ = *rest.split(os.sep), ""
        tree = head + found + name
        if files.relative_to(tree, self.project.root) is None:  # a host's: worktrees/ID/PROJECT
            tree = os.path.join(tree, inner) if inner == os.path.basename(self.project.root) else ""
        return "" if os.path.exists(tree) else tree

    def ignores(self, rels: set[str]) -> set[str]:
        if new := [rel for rel in rels if rel not in self._ignored]:
            asked = [*new, *(f"{rel}/" for rel in new)]  # it may have been a folder
            found = git.ignored(self.project.checkout, asked) if self.project.in_git else set()
            self._ignored |= {rel: not found.isdisjoint((rel, f"{rel}/")) for rel in new}
        return set(filter(self._ignored.__getitem__, rels))


class RecordedWorld(World):
    """One session's, at one turn after another. A turn includes the work still open before it."""

    def __init__(self, past: PastProject, session: PastSession) -> None:
        super().__init__(past.project)
        self.session = session
        self.latest = PastTurn(0)
        self._past = past
        self._settled: deque[Sequence[Step]] = deque(maxlen=_MOST_TURNS)
        self._earlier = self._settled
        self._read: set[str] = set()  # by the turns that are settled
        self._tracks_reads = self._skips_looks = False
        self._may_be_denied: Callable[[str], object] = bool  # of a command that reads
        self._actions: list[Action] | None = None
        self._messages: list[Message] | None = None
        self._shown: dict[Step, Step] = {}

    def play(
        self, book: Rulebook, is_wanted: Callable[[PastTurn], bool] = bool
    ) -> Iterator[tuple[PastTurn, list[Verdict]]]:
        """Each wanted turn with its verdicts. A debt is `NotYet` until a turn ends on it."""
        rules = book.decisions.values()
        named = (e for r in rules for e in r.entries("requires_run") + r.entries("when_command"))
        self._tracks_reads = any("requires_read" in rule.checks for rule in rules)
        self._skips_looks = not (self._tracks_reads or any(map(_ONLY_LOOKS, named)))
        self._may_be_denied = lambda script: book.candidates(script, READ)
        self._settle(self.session.transcript.instructions())
        open_turns = 0
        for turn in self.session.turns():
            if turn.follows_rewind or not 0 < open_turns < _MOST_TURNS:
                self._settle(self._turn)
                self._turn, open_turns = (), 0
            self._begin(turn)
            if not is_wanted(turn):
                open_turns = 0
                continue
            found = [each for each in judge(book, self._steps(), self) if self._happened(each)]
            is_due = (
                each.moment in (DUE, TOTAL) and isinstance(each.doubt, NotYet) for each in found
            )
            open_turns = open_turns + 1 if any(is_due) else 0
            yield turn, found

    def _begin(self, turn: PastTurn) -> None:
        steps = turn.steps
        if self._turn:  # a command may be recorded when it ends, but counts where it began
            steps = [step for step in self._turn if step.outcome != RETOLD] + steps
            steps.sort(key=lambda step: step.timestamp)
        self.latest, self._turn, self._actions = turn, steps, None
        self._shown, self.test_runs, self._messages = {}, {}, None
        # A rule with `when_command` looks back on the same commands turn after turn.
        near = chain(steps, *self._settled)
        self._runs = {step: self._runs[step] for step in near if step in self._runs}

    def _settle(self, steps: Sequence[Step]) -> None:
        if self._tracks_reads:
            self._read.update(self.files_read(steps))
        self._settled.appendleft([step for step in steps if isinstance(step, (Write, Command))])

    def _steps(self) -> list[Step]:
        """As the hooks would have met them. Stop sees only a turn's last reply."""
        reply = self.latest.reply
        self._shown = {
            _as_shown(step) if isinstance(step, Write) else step: step
            for step in self.latest.steps
            if step.outcome != REFUSED and not isinstance(step, Reply)
            if not isinstance(step, Write) or self.place_of(step.path)[1]  # in the project
        }
        said = [step for step in self.latest.steps if isinstance(step, Reply)][-1:]
        return [*self._shown, *said, TurnEnd(reply.text if reply else "")]

    def _happened(self, verdict: Verdict) -> bool:
        """A denied command that git's hooks refused, or that was never reached, broke nothing."""
        if verdict.check != "deny_commands" or verdict.result != BROKEN:
            return True
        named = [ran for ran in self.runs_of(verdict.step) if ran.run.matches(verdict.matched)]
        return not named or any(map(denied.has_run, named))

    def is_still_at_work(self) -> bool:
        """An interrupt puts a debt off as background work does."""
        return not self.latest.reply or any(step.outcome == RUNNING for step in self.latest.steps)

    def has_read(self, glob: str, checkout: str, before: Step | None) -> bool:
        turn, own = list(self._turn), self._shown.get(before, before) if before else None
        so_far = turn[: turn.index(own)] if own in turn else turn
        return self.reads(so_far, glob) or any(globs.matches_any([glob], r) for r in self._read)

    def actions(self) -> list[Action]:
        if self._actions is None:
            self._actions = taken_back.without(super().actions())
        return self._actions

    def runs_of(self, step: Step) -> list[Ran]:
        if not isinstance(step, Command):
            return []
        is_look = self._skips_looks and step not in self._runs and _ONLY_LOOKS(step.text)
        if is_look and not self._may_be_denied(f"{step.cwd}\n{step.text}"):
            self._runs[step] = []
        return super().runs_of(step)

    def own_runs(self, steps: Iterable[Step]) -> list[Ran]:
        return [each for step in steps for each in self.runs_of(step)]

    def ignored(self, changes: Sequence[FileChanged]) -> set[FileChanged]:
        rels = self._past.ignores({each.rel for each in changes})
        return {each for each in changes if each.rel in rels}

    def left_behind(self) -> list[KnownWrite]:
        standing = {(e.step, e.rel) for e in self.actions() if isinstance(e, FileChanged)}
        writes = written.files(self.own_runs(self.latest.steps))
        return [w for w in writes if (w.command, self.place_of(w.path)[1]) in standing]

    def rewritten(self) -> list[Write]:
        standing = {each.step for each in self.actions()}
        return [
            each if isinstance(each, KnownWrite) else _as_shown(each)
            for each in super().rewritten()
            if isinstance(each, KnownWrite) or each in standing
        ]

    def is_new(self, change: Change) -> bool:
        """A file that the turn has removed, and writes anew, is none."""
        own = self._shown.get(change.write)
        earlier = takewhile(lambda step: step is not own, self.turn()) if own else ()
        changes = (each for each in self.actions_of(earlier) if isinstance(each, FileChanged))
        return super().is_new(change) and all(each.rel != change.rel for each in changes)

    def messages(self) -> list[Message]:
        if self._messages is None:
            ran = self.own_runs(self.latest.steps)
            ran = [each for each in ran if not each.run.is_git("commit") or denied.has_run(each)]
            self._messages = written.commits(ran) + written.pull_request(ran, self.text_given_to)
        return self._messages

    def read(self, path: str) -> str | None:
        return files.read_text_if_any(path, 1 << 20)

    def real(self, path: str) -> str:
        return self._past.real(path)

    def place_of(self, path: str) -> tuple[str, str]:
        return self._past.place_of(path)


def _as_shown(step: Write) -> KnownWrite:
    """The file as it was then is gone, so only what the record shows of it is compared."""
    operation = step.operation if isinstance(step, PatchedFile) else ""
    if operation == "delete":
        shown = KnownWrite(step.path, "", None, is_whole=False)
    elif step.replaced:
        shown = KnownWrite(step.path, step.replaced[0], step.added)
    elif type(step) is Write or operation == "add":
        shown = KnownWrite(step.path, None, step.added, is_whole=operation == "add")
    else:
        shown = KnownWrite(step.path, step.removed, step.added, is_whole=False)
    vars(shown).update({k: v for k, v in vars(step).items() if k in vars(Step)}, source=step.source)
    return shown
