"""A project's instruction files and native feedback cards. They are only ever read."""

from __future__ import annotations

import difflib
import os
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from glob import iglob
from itertools import accumulate

from epitype import hosts
from epitype.base import files, git, globs
from epitype.base.errors import EpitypeError, UsageError
from epitype.base.text import checksum, clip, one_line, well_formed, without_colours
from epitype.language import prose
from epitype.vault import scan
from epitype.vault.card import ENDED, Card
from epitype.vault.vaults import Scope

MAX_BYTES = 512 * 1024
IN_MEMORY = "memory:"  # before the name of a card in the project's memory folder

_OF_OTHER_TOOLS = (
    ".cursorrules",
    ".cursor/rules/**/*.mdc",
    ".cursor/rules/**/*.md",
    ".windsurfrules",
    ".windsurf/rules/**/*.md",
    ".clinerules",
    ".clinerules/**/*.md",
    ".roorules",
    ".roo/rules/**/*.md",
    ".kilocode/rules/**/*.md",
    ".continue/rules/**/*.md",
    ".amazonq/rules/**/*.md",
    ".augment/rules/**/*.md",
    ".kiro/steering/**/*.md",
    ".junie/guidelines.md",
)
_PROSE = ("", ".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst", ".adoc")  # not `@package.json`
_SHORTEST_SOURCE = 5  # letters
_GLOB_FIELDS = ("paths", "globs", "applyto", "filematchpattern")  # keys are read in lower case
_NOT_OURS = ("node_modules", "vendor", "third_party", "fixtures", "testdata", "templates")


@dataclass(frozen=True)
class Document:
    name: str  # from the checkout's root, or after `IN_MEMORY`
    text: str
    folder: str = ""  # that it speaks for
    checkout: str = ""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def own_paths(self) -> list[str]:
        """The files to which its frontmatter limits it."""
        card = Card("", self.name, self.text)
        listed = (item for key in _GLOB_FIELDS for item in card.items(key))
        own = [glob.strip("\"' ") for item in listed for glob in re.split(r",(?![^{]*\})", item)]
        return [] if card.word("alwaysapply") == "true" else [g for g in own if g.strip("*/")]

    def from_root(self, paths: list[str]) -> list[str]:
        """A nested file names paths from its own folder."""
        return list(map(self._from_root, paths))

    def _from_root(self, glob: str) -> str:
        """`out/` would match at any depth, but beside a folder of that name it means that one."""
        if self.folder and glob.startswith(f"{self.folder}/"):
            return glob
        is_beside = glob.endswith("/") and os.path.isdir(f"{self.checkout}/{self.folder}/{glob}")
        if "/" in glob.rstrip("/"):
            return f"{self.folder}/{glob.removeprefix('./').lstrip('/')}" if self.folder else glob
        if self.checkout and is_beside:
            return f"{self.folder}/{glob}"
        return f"{self.folder}/**/{glob}" if self.folder else glob

    def reach(self, paths: list[str]) -> list[str]:
        """Where a rule of this file holds that itself names `paths`, or none."""
        own = [f"{self.folder}/**"] if self.folder else []
        return self.from_root(paths or self.own_paths) or own

    def lines_of(self, words: str) -> tuple[int, int]:
        """The first and last line on which `words` stand, whatever their markup and wrapping."""
        wanted, letters = bare(words), list(map(bare, self.lines))
        start = "".join(letters).find(wanted) if len(wanted) >= _SHORTEST_SOURCE else -1
        if start < 0:
            close = difflib.get_close_matches(words, self.lines, n=1, cutoff=0.5)
            hint = f" The nearest line is: {clip(close[0], 300)}" if close else ""
            raise UsageError(f"{self.name} has no such rule. Copy its whole sentence.{hint}")
        ends = list(accumulate(map(len, letters)))
        return bisect(ends, start) + 1, bisect(ends, start + len(wanted) - 1) + 1

    def checksums(self, first: int = 1, last: int | None = None) -> list[str]:
        """Of these lines, to notice later that one has changed."""
        lines = filter(None, map(one_line, self.lines[first - 1 : last]))
        return [f"c{checksum(line):08x}" for line in lines]


@dataclass
class Documents:
    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # one for each file that was left out


def read(scope: Scope, name: str) -> Document:
    """Raises `UsageError` for a file that cannot be read whole."""
    path = _path_of(scope, name)
    if not name.startswith(IN_MEMORY):
        name = files.relative_to(path, scope.project.checkout) or name
    try:
        text = files.read_text(path, MAX_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "") or error
        raise UsageError(f"{name} cannot be read ({cause}). Check the file.") from None
    if files.size_of(path) > MAX_BYTES:
        raise UsageError(f"{name} is over {MAX_BYTES >> 10} KB. Split it, or shorten it.")
    if "\0" in text:
        raise UsageError(f"{name} is not text. Save it as UTF-8.")
    text = re.sub(r"\r\n?", "\n", without_colours(well_formed(text))).replace("\xa0", " ")
    return Document(name, text, _folder_of(name), scope.project.checkout)


def names_in(scope: Scope) -> list[str]:
    """The instruction files, the outermost first."""
    wanted, checkout = _patterns(), scope.project.checkout
    found = {name for each in wanted for name in _at_root(each, checkout)}
    if scope.project.in_git:
        with suppress(UsageError):
            anywhere = (f":(glob)**/{each}" for each in wanted)
            listed = git.names(checkout, "ls-files", "-z", "-co", "--exclude-standard", *anywhere)
            found |= {name for name in listed if set(name.split("/")).isdisjoint(_NOT_OURS)}
    present = (name for name in found if os.path.lexists(os.path.join(checkout, name)))
    return sorted(present, key=lambda name: (_folder_of(name), name.startswith("."), name))


def read_all(scope: Scope) -> Documents:
    """Each file counts once, however many links, copies and imports lead to it."""
    found = Documents()
    seen: set[str | tuple[str, str]] = set()
    queue: list[tuple[str, Document | None]] = [(name, None) for name in names_in(scope)]
    queue += [(IN_MEMORY + card.rel, None) for card in feedback_cards(scope)]
    for name, importer in queue:
        if (real := os.path.realpath(_path_of(scope, name))) in seen:
            continue
        seen.add(real)
        try:
            document = read(scope, name)
        except UsageError as error:
            found.problems.append(f"{error} Nothing was taken from it.")
            continue
        if importer:
            document = replace(document, folder=importer.folder)
        if document.text.strip() and (document.text, document.folder) in seen:
            continue
        seen.add((document.text, document.folder))
        found.documents.append(document)
        queue += [(each, document) for each in _imports(scope, document)]
    return found


def feedback_cards(scope: Scope) -> Iterator[Card]:
    vault = scope.project_vault
    for card in scan.read_cards(vault.path):
        is_current = card.is_verified and card.status not in ENDED and not card.is_binary
        if card.kind == "feedback" and is_current and scope.admits(vault, card.get("project")):
            yield card


def _patterns() -> list[str]:
    return [*(each for host in hosts.every() for each in host.instruction_files), *_OF_OTHER_TOOLS]


def _at_root(pattern: str, checkout: str) -> Iterator[str]:
    """Git may ignore these, as it does CLAUDE.local.md."""
    for name in iglob(pattern, root_dir=checkout, recursive=True):
        if not (name.startswith(".") and os.path.isdir(os.path.join(checkout, name))):
            yield name.replace(os.sep, "/")


def bare(text: str) -> str:
    """For comparing words, whatever their markup and wrapping."""
    return "".join(filter(str.isalnum, without_colours(text))).lower()


def _path_of(scope: Scope, name: str) -> str:
    root = scope.project_vault.path if name.startswith(IN_MEMORY) else scope.project.checkout
    path = os.path.normpath(os.path.join(root, name.removeprefix(IN_MEMORY)))
    if files.relative_to(path, root) is None:
        raise UsageError(f"{name} lies outside the project. Name a file from its root.")
    return path


def _imports(scope: Scope, document: Document) -> Iterator[str]:
    for target in re.findall(r"(?<!\S)@([\w./-]*\w)", prose.mask_code(document.text)):
        name = os.path.normpath(os.path.join(os.path.dirname(document.name), target))
        with suppress(EpitypeError):
            is_prose = os.path.splitext(name)[1].lower() in _PROSE
            if is_prose and os.path.isfile(_path_of(scope, name)):
                yield name.replace(os.sep, "/")


def _folder_of(name: str) -> str:
    """The folder that an instruction file speaks for: the one from which its tool looks for it."""
    if name.startswith(IN_MEMORY):
        return ""
    parts, patterns = name.split("/"), [f"/{each}" for each in _patterns()]
    starts = (at for at in range(len(parts)) if globs.matches_any(patterns, "/".join(parts[at:])))
    return "/".join(parts[: next(starts, 0)])  # an ADR speaks for the whole project
