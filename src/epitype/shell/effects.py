"""Which files a shell command reads or changes, as far as its own text says."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.shell import command_patterns
from epitype.shell.commands import SimpleCommand, simple_commands

_VIEWERS = frozenset("cat bat less more head tail nl sed awk type Get-Content gc".split())
# Whatever these print, the command itself wrote. Any other program is a generator.
_TEXT_TOOLS = _VIEWERS | frozenset(["", *": true echo printf tee jq yq grep sort tr cut".split()])
_CHANGE_EACH = frozenset("rm unlink touch truncate tee mv".split())
_CHANGE_LAST = frozenset("cp ln install".split())
_INTERPRETERS = frozenset("python python3 py node ruby perl".split())
_NEVER_FAIL = frozenset(["", *"echo printf true : exit popd fi done }".split()])
_SIGNS_OF_WRITING = ("write", "'w", "'a'", "'>", "unlink", "remove", "rename")
_MOST_FILES = 200


class Run:
    """One simple command, and the folder in which it runs."""

    gives_status = False  # true if a failure of the whole script is put down to this command

    def __init__(self, command: SimpleCommand, cwd: str) -> None:
        self.command = command
        self.program, self.arguments, self.cwd = command.program, command.arguments, cwd
        if self.program == "git":
            rest = command_patterns.without_git_options(self.arguments)
            self.arguments = self.arguments[: len(self.arguments) - len(rest)]
            self.cwd, self.arguments = self.path(self.option("-C")), rest
        self.operands = [word for word in self.arguments if word and word[0] != "-"]

    def matches(self, pattern: str) -> bool:
        return command_patterns.matches(pattern, self.command)

    def amounts_to(self, pattern: str) -> bool:
        return command_patterns.amounts_to(pattern, self.command)

    @property
    def name(self) -> str:
        return " ".join([self.program, *self.arguments[:2]])

    @property
    def removes(self) -> bool:
        return self.program in ("rm", "unlink") or self.is_git("rm")

    def is_git(self, *subcommands: str) -> bool:
        return self.program == "git" and "".join(self.arguments[:1]) in subcommands

    @property
    def writes_pull_request(self) -> bool:
        return self.program == "gh" and self.arguments[:2] in (["pr", "create"], ["pr", "edit"])

    def option(self, *flags: str) -> str:
        """The value that one of `flags` is given."""
        for word, following in zip(self.arguments, [*self.arguments[1:], ""], strict=False):
            flag, equals, value = word.partition("=")
            if flag in flags:
                return value if equals else following
        return ""

    def path(self, word: str) -> str:
        return files.absolute(word.replace("\0", ""), self.cwd)

    def reads(self) -> list[str]:
        return self._paths(self.operands if self.program in _VIEWERS else [])

    def edits(self) -> list[str]:
        """The files that it writes or removes by hand, as against through a generator."""
        source: SimpleCommand | None = self.command
        while source and source.program in _TEXT_TOOLS:
            source = source.piped_from
        is_generated = source is not None
        named = [] if is_generated and self.program == "tee" else self._changed_operands()
        return self._paths(named + ([] if is_generated else self.command.outputs))

    def outputs(self) -> list[str]:
        return self._paths(self.command.outputs + (self.operands if self.program == "tee" else []))

    def named_in_code(self) -> list[str]:
        """What could be paths in a program that is given on the command line."""
        if self.program not in _INTERPRETERS:
            return []
        code = (self.option("-c", "-e") or self.command.stdin).replace('"', "'")
        pieces = code.split("'")[1::2] if any(sign in code for sign in _SIGNS_OF_WRITING) else []
        return self._paths([each for each in pieces if "." in each and len(each.split()) == 1])

    def _changed_operands(self) -> list[str]:
        name, operands = self.program, self.operands
        if self.is_git("rm", "mv") and "--cached" not in self.arguments:
            name, *operands = operands
        if name in ("sed", "perl") and any(map(_is_in_place, self.arguments)):
            return operands[1:] if len(operands) > 1 else operands
        if name == "patch" or self.is_git("apply"):
            headers = (
                line.split() for line in self.command.stdin.splitlines() if line[:4] == "+++ "
            )
            return [words[1].removeprefix("b/") for words in headers if len(words) > 1]
        if name in ("mv", *_CHANGE_LAST) and operands and os.path.isdir(self.path(operands[-1])):
            arrivals = [
                os.path.join(operands[-1], os.path.basename(each)) for each in operands[:-1]
            ]
            return arrivals + (operands[:-1] if name == "mv" else [])
        return operands if name in _CHANGE_EACH else operands[-1:] if name in _CHANGE_LAST else []

    def _paths(self, words: list[str]) -> list[str]:
        paths: list[str] = []
        for word in words[:_MOST_FILES]:
            if "*" in word or "?" in word:
                from glob import glob

                paths += map(self.path, glob(files.native(word), root_dir=self.cwd)[:_MOST_FILES])
            elif "$" not in word and not word.startswith(("/dev/", "&")):
                paths.append(self.path(word))
        return paths


def runs(script: str, cwd: str) -> list[Run]:
    found = []
    for command in simple_commands(script):
        found.append(run := Run(command, cwd))
        if run.program in ("cd", "pushd") and run.operands:
            cwd = run.path(run.operands[0])
    for run in [run for run in found if run.program not in _NEVER_FAIL][-1:]:
        run.gives_status = True
    return found


def files_under(path: str) -> list[str]:
    """`path` itself, or the first files of the folder that it is."""
    found: list[str] = []
    for folder, _, names in os.walk(path):
        found += (os.path.join(folder, name) for name in names)
        if len(found) >= _MOST_FILES:
            break
    return found[:_MOST_FILES] if os.path.isdir(path) else [path]


def _is_in_place(word: str) -> bool:
    """`-i`, `-i.bak`, `-pi` and `--in-place`."""
    return word.startswith("--in-place") or (word[:1] == "-" and word.lstrip("-Enpr0")[:1] == "i")
