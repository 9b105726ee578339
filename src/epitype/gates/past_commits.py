"""Playing rules on a fixed number of the latest commits, which are work that was accepted."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from epitype import checks
from epitype.base import git
from epitype.base.errors import UsageError
from epitype.base.projects import Project
from epitype.checks.check import BROKEN, UNKNOWN
from epitype.gates.judge import judge
from epitype.hosts.steps import Step, TurnEnd
from epitype.language import keywords
from epitype.rules.model import Decision
from epitype.rules.rulebook import Rulebook
from epitype.turns.actions import Message
from epitype.turns.change import BY_ANYONE, KnownWrite, text_of
from epitype.turns.doubts import CannotKnow, TooSlow
from epitype.turns.moments import COMMAND, REPLY, WRITE
from epitype.turns.world import World
from epitype.vault.vaults import Scope

COMMITS = 50
LARGEST_FILE = 512 * 1024

_MOST_FILES = 50  # of one commit, among those that a rule may have something against
_NEED_A_SESSION = ("requires_run", "requires_tests", "requires_read")
_REGULAR = "100"  # how a file's mode starts, as against a symlink's or a submodule's
_LOG = (
    "log", f"-{COMMITS}", "--no-merges", "--no-show-signature", "--no-color", "--encoding=UTF-8",
    "-z", "--raw", "--no-abbrev", "-M100%", "--format=%H %P%n%B", "HEAD", "--",
)  # fmt: skip


@dataclass
class PastCommits:
    """How one rule fared. The lists name commits, the newest first."""

    count: int = 0  # that were played
    broken: list[str] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)  # unless a generator made the change
    is_about_files: bool = False  # so that only some commits had the chance to break it
    failure: str = ""  # why the trial could not be completed


class _StoredWrite(KnownWrite):
    """Git is asked for its texts only if a check wants them."""

    def __init__(
        self, checkout: str, rels: list[str], blobs: list[str], read: Callable[[str], str | None]
    ) -> None:
        source, path = (os.path.join(checkout, *rel.split("/")) for rel in (rels[0], rels[-1]))
        super().__init__(path, None, None, source=source, by=BY_ANYONE)
        self.rel, self.blobs, self._read = rels[-1], blobs, read

    def resolve(self) -> tuple[str | None, str | None]:
        return self._read(self.blobs[0]), self._read(self.blobs[1])

    def first_look(self) -> str:
        return self._read(self.blobs[1]) or ""


class CommitWorld(World):
    """A recorded world: one commit's changes and its message, and nothing of today's files."""

    shows_commands = False

    def __init__(self, project: Project, name: str, text: str, writes: list[_StoredWrite]) -> None:
        super().__init__(project, writes)
        self.name, self.writes, self.end = name, writes, TurnEnd()
        self._text = text

    def messages(self) -> list[Message]:
        rels = [each.rel for each in self.writes]
        return [Message(self._text, self.name, self.end, self.project.checkout, rels=rels)]

    def has_read(self, glob: str, checkout: str, before: Step | None) -> bool:
        raise CannotKnow("nobody's reading is known")

    def place_of(self, path: str) -> tuple[str, str]:
        checkout = self.project.checkout
        return checkout, path[len(checkout) + 1 :].replace(os.sep, "/")


def play(
    scope: Scope, rules: Sequence[Decision], progress: Callable[[int, int], None] | None = None
) -> list[PastCommits | None]:
    """For each rule; None outside git, and for one about nothing that a commit shows."""
    results = [PastCommits() if scope.project.in_git and _shows(rule) else None for rule in rules]
    trials = [(Rulebook.of(scope, r), past) for r, past in zip(rules, results, strict=True) if past]
    try:
        if trials:
            _play(scope.project, trials, progress)
    except (UsageError, OSError) as error:
        for _, past in trials:
            past.failure = str(error).rstrip(".")
    return results


def _shows(rule: Decision) -> bool:
    names = rule.checks.keys() - set(_NEED_A_SESSION)
    return any(set(checks.MOMENTS[name]) - {COMMAND, REPLY} for name in names)


def _play(
    project: Project,
    trials: list[tuple[Rulebook, PastCommits]],
    progress: Callable[[int, int], None] | None,
) -> None:
    if not _has_commits(project.checkout):
        return
    log = git.names(project.checkout, *_LOG)
    wanted = {each for book, _ in trials for each in _needed_words(book)}
    with git.blob_reader(project.checkout, LARGEST_FILE, may_fetch=False) as stored:

        @cache
        def read(blob: str) -> str | None:
            if blob and (data := stored(blob)) is None:
                raise UsageError(f"git cannot read the object {blob[:10]}")
            return None if not blob else text_of(data) if len(data or b"") < LARGEST_FILE else ""

        @cache
        def keywords_in(blob: str) -> frozenset[str]:
            return frozenset(keywords.found_in(read(blob) or "", wanted))

        worlds = list(_commits(project, log, read))
        for done, world in enumerate(worlds):
            named = {
                write: words
                for write in (world.writes if wanted else ())
                if (words := keywords_in(write.blobs[0]) | keywords_in(write.blobs[1]))
            }
            for book, past in trials:
                _judge(book, world, _of_note(book, world, named), past)
            read.cache_clear()
            if progress:
                progress(done + 1, len(worlds))
    if len(worlds) < COMMITS and _is_shallow(project.checkout):
        raise UsageError(f"this clone is shallow. Run: git fetch --deepen={COMMITS}")


def _has_commits(checkout: str) -> bool:
    """Raises if git fails. The branch has a name before its first commit, but no ref."""
    branch = git.answer(checkout, "symbolic-ref", "HEAD")
    return not branch or bool(git.lines(checkout, "for-each-ref", branch))


def _is_shallow(checkout: str) -> bool:
    return git.answer(checkout, "rev-parse", "--is-shallow-repository") == "true"


def _commits(
    project: Project, log: list[str], read: Callable[[str], str | None]
) -> Iterator[CommitWorld]:
    """The files of a first commit are standing code, so only its message counts."""
    fields, world, has_parent = iter(log), None, False
    for entry in fields:
        if world and entry.lstrip("\n").startswith(":"):
            *modes, old, new, status = entry.lstrip("\n:").split()
            rels = list(islice(fields, 2 if status[0] in "RC" else 1))
            sides = zip(modes, (old, new), strict=True)
            blobs = [blob if mode.startswith(_REGULAR) else "" for mode, blob in sides]
            if has_parent and any(blobs):
                world.writes.append(_StoredWrite(project.checkout, rels, blobs, read))
            continue
        if world:
            yield world
        names, _, text = entry.partition("\n")
        world, has_parent = CommitWorld(project, names[:10], text.strip(), []), " " in names.strip()
    if world:
        yield world


def _needed_words(book: Rulebook) -> list[str]:
    """Only a text with one of these can break the rule; none if any text can."""
    return [] if book.candidates("", WRITE) else book.keywords(WRITE)


def _of_note(
    book: Rulebook, world: CommitWorld, named: dict[_StoredWrite, frozenset[str]]
) -> list[_StoredWrite]:
    """The writes that may break the rule, or from which such a line may have been moved."""
    if not book.at(WRITE):
        return []
    (rule, _), own = book.at(WRITE)[0], _needed_words(book)
    writes = (each for each in named if not named[each].isdisjoint(own)) if own else world.writes
    return list(islice((each for each in writes if rule.covers(each.rel)), _MOST_FILES))


def _judge(
    book: Rulebook, world: CommitWorld, writes: list[_StoredWrite], past: PastCommits
) -> None:
    past.count += 1
    past.is_about_files = bool(book.at(WRITE))
    verdicts = judge(book, [*writes, world.end], world)
    for result, commits in (BROKEN, past.broken), (UNKNOWN, past.guessed):
        if any(each.result == result and not each.doubt for each in verdicts):
            commits.append(world.name)
    if any(isinstance(each.doubt, TooSlow) for each in verdicts):
        past.failure = "its regex is too slow"
