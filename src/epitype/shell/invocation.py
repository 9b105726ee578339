"""The one reading of a command's words: its launchers, program, subcommand, flags and operands."""

from __future__ import annotations

from epitype.shell import programs
from epitype.shell.programs import PROGRAMS, UNKNOWN
from epitype.shell.words import is_assignment, tail_of

_MOST_STAGES = 16
_SYSTEMS_TEST = ("test", "/bin/", "/usr/bin/")  # unlike `bin/test`
_WRAPPER = {programs.LAUNCHER, programs.HIDES_STATUS}


class Invocation:
    """One program and what it is given.

    `arguments` start at the subcommand, and so do `operands`, which leave out flags and their
    values. `key` is its row in the table of programs, as in `git.commit`, or "". `flags` pairs each
    flag, in its usual spelling, with its value. `launched` is the command that a launcher runs.
    """

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.program = programs.name_of(words[0]) if words else ""
        is_own_script = self.program == "test" and not words[0].startswith(_SYSTEMS_TEST)
        self.key = self.family = "" if is_own_script else programs.key_of(self.program)
        self.row = PROGRAMS.get(self.key, UNKNOWN)
        self.arguments = words[1:]
        self.operands: list[str] = []
        self.flags: list[tuple[str, str]] = []
        self.folders: list[str] = []  # as given to `git -C`
        self.launched: list[str] = []
        self._rows = [self.row]
        if words and is_assignment(words[0]):
            self.program, self.key, self.family, self.row = "", "", "", UNKNOWN
            self.launched, self.arguments = self.arguments, []
        else:
            self._read()

    def is_a(self, trait: str) -> bool:
        return trait in self.row.traits

    def inherits(self, trait: str) -> bool:
        """Whether the program or any subcommand on the way has the trait."""
        return any(trait in row.traits for row in self._rows)

    @property
    def targets(self) -> list[str]:
        """The operands after the subcommand."""
        return self.operands[self.key.count(".") :]

    def values(self, *flags: str) -> list[str]:
        if not self.flags:
            return []
        wanted = {self._flag(flag)[0] for flag in flags}
        return [value for flag, value in self.flags if flag in wanted]

    def has_flag(self, *flags: str) -> bool:
        return bool(self.values(*flags))

    def option(self, *flags: str) -> str:
        """The value of one of `flags`; for a flag that the table lacks, the next word."""
        if value := next(filter(None, self.values(*flags)), ""):
            return value
        pairs = zip(self.arguments, self.arguments[1:], strict=False)
        return next((following for word, following in pairs if word in flags), "")

    def _flag(self, spelling: str) -> tuple[str, str]:
        # Git's own options end at its subcommand: `git log -C` names no folder.
        rows = self._rows[-1:] if self.family == "git" else self._rows
        if self.family == "git" and self.operands and self.key == "git":
            return spelling, ""
        if len(rows) == 1:
            return rows[0].flag(spelling)
        readings = [row.flag(spelling) for row in reversed(rows)]
        return next((each for each in readings if each != (spelling, "")), readings[0])

    def _read(self) -> None:
        words, at, has_options = self.words, 1, True
        while at < len(words):
            word = words[at]
            if has_options and word[:1] == "-" and word != "-":
                has_options = word != "--"
                at = self._read_flags(at)
                if self.family in ("python", "py", "pypy") and self.flags[-1][0] == "-m":
                    self.launched = [self.flags[-1][1], *words[at:]]
                    return
                continue
            if self._is_toolchain(word):
                at += 1
                continue
            if not self.operands and self.is_a(programs.SUBCOMMANDS):
                self.arguments = words[at:]
            if len(self.operands) == self.key.count(".") and f"{self.key}.{word}" in PROGRAMS:
                self.key += f".{word}"
                self.row = PROGRAMS[self.key]
                self._rows.append(self.row)
            elif self._launches(word):
                self.launched = words[at:]
                return
            elif self.is_a(programs.INTERPRETER) or self.is_a(programs.SHELL):
                has_options = False  # the rest are the script's
            self.operands.append(word)
            at += 1

    def _is_toolchain(self, word: str) -> bool:
        """As in `cargo +nightly test` and `mise exec node@20 -- npm test`."""
        is_tool = self.key in ("mise.exec", "mise.x") and "@" in word
        return is_tool or (self.family == "cargo" and word[:1] == "+")

    def _launches(self, word: str) -> bool:
        skipped = len(self.operands) - self.key.count(".")
        if not self.is_a(programs.LAUNCHER) or skipped != self.row.skips:
            return False
        if self.is_a(programs.SHELL):
            return word != "-" and not self.has_flag("-c", "-s", "-n")
        return not (self.key == "command" and self.has_flag("-v", "-V"))

    def _read_flags(self, at: int) -> int:
        """Read the word at `at`, and the next if that is its value. Gives where to go on."""
        word = self.words[at]
        name, equals, _ = word.partition("=")
        is_whole = word[1] == "-" or self.inherits(programs.WHOLE_FLAGS) or self._flag(name)[1]
        if is_whole:
            (flag, takes), joined = self._flag(name), tail_of(word, len(name) + 1)
        else:
            for end, letter in enumerate(word[1:], 2):
                flag, takes = self._flag("-" + letter)
                if takes or end == len(word):
                    break
                self.flags.append((flag, ""))
            equals, joined = "", tail_of(word, end)
        if takes in (programs.VALUE, programs.FOLDER) and not (joined or equals):
            at += 1
            joined = self.words[at] if at < len(self.words) else ""
        self.flags.append((flag, joined))
        if takes == programs.FOLDER:
            self.folders.append(joined)
        return at + 1


def stages_of(words: list[str]) -> list[Invocation]:
    """The command as written, then after each assignment or launcher is taken off."""
    stages = [Invocation(words)]
    while (inner := stages[-1].launched) and len(stages) < _MOST_STAGES:
        if stages[-1].inherits(programs.PACKAGES) and "@" in inner[0][1:]:
            inner = [inner[0].rpartition("@")[0], *inner[1:]]  # `npx jest@29`
        stages.append(Invocation(inner))
    return stages


def as_typed(stages: list[Invocation]) -> list[str]:
    """The words without `CI=1` or `sudo`, but with a runner that the project needs: `uv run`."""
    for stage in stages:
        is_wrapper = not stage.program or stage.row.traits <= _WRAPPER
        if not (stage.launched and is_wrapper and "." not in stage.key):
            break
    return stage.words
