"""Command patterns: the leading words of one simple command, where `*` stands for anything."""

from __future__ import annotations

from epitype.base import globs
from epitype.shell import programs
from epitype.shell.commands import simple_commands
from epitype.shell.invocation import Invocation, stages_of
from epitype.shell.parser import Node

PACKAGE = "PACKAGE"  # as a pattern's last word: a package's name, and neither a flag nor a path

_STARTING_WORDS = {"run", "exec", "dlx"}
_PACKAGE_WORDS = ("add", "install", "i", "remove", "uninstall", "why", "view", "ls", "list", "show")
_ONLY_ASKS = ("--version", "--help", "--collect-only", "--co", "--dry-run", "--listTests")
_SHELL_SYNTAX = frozenset("();&|<>`$\\\n")
_READ: dict[str, Invocation] = {}
_VERBS: dict[str, str] = {}


def problem(pattern: str) -> str | None:
    if not pattern.isprintable() or not _SHELL_SYNTAX.isdisjoint(pattern):
        return "a pattern is the words of one command, without shell syntax"
    if pattern.count('"') % 2 or pattern.count("'") % 2 or not all(words_of(pattern) or [""]):
        return "its quotes are not closed, or hold nothing"
    if not pattern.strip("* "):
        return "it would match every command"
    return None


def words_of(pattern: str) -> list[str]:
    if '"' not in pattern and "'" not in pattern:
        return pattern.split()
    return next((command.words for command in simple_commands(pattern)), [])


def keyword(pattern: str) -> str:
    """The longest piece that every spelling of the command holds. A flag has many spellings."""
    wanted = _read(pattern.removesuffix(f" {PACKAGE}"))
    text = " ".join([wanted.program or "".join(wanted.words[:1]), *_operands(wanted)])
    pieces = text.replace("*", " ").replace(":", " ").replace("+", " ").split()
    return max((piece.lower() for piece in pieces if piece.isascii()), key=len, default="")


def matches(pattern: str, command: Node) -> bool:
    if (without := pattern.removesuffix(f" {PACKAGE}")) != pattern:
        named = command.call.operands[len(_read(without).operands) :]
        has_package = any(word[:1].isalpha() or word[:1] == "@" for word in named)
        return has_package and matches(without, command)
    wanted = _read(pattern)
    if pattern not in _VERBS:
        _VERBS[pattern] = _git_verb(wanted)
    if _VERBS[pattern] and _VERBS[pattern] not in command.words:
        return False  # most patterns are git's, and most commands are not
    return bool(wanted.words) and any(
        _fits_as_written(wanted, stage, command.call) or _fits_as_read(wanted, stage)
        for stage in command.stages
        if stage.words
    )


def _git_verb(wanted: Invocation) -> str:
    """The word that every command which matches must hold; "" if none is known."""
    call = stages_of(wanted.words)[-1]
    verb = "".join(call.arguments[:1])
    return verb if call.program == "git" and verb.isalpha() else ""


def amounts_to(pattern: str, command: Node) -> bool:
    """A required step is read generously: `pnpm -r test` and `make lint test` do run the tests.

    Other words may stand between the pattern's, and any runner before them.
    """
    wanted, call = _read(pattern), command.call
    if any(flag in call.words and flag not in wanted.words for flag in _ONLY_ASKS):
        return False
    if matches(pattern, command):
        return True
    if not wanted.words or call.family == "git":
        return False
    if any(word in _PACKAGE_WORDS and word not in wanted.words for word in call.words[:4]):
        return False
    return any(_holds_in_order(wanted, stage) for stage in command.stages)


def only_asks(command: Node) -> bool:
    call = command.call
    return call.has_flag("--dry-run", "--help", "--version") or "-whatif" in map(
        str.lower, call.words
    )


def occurs_in(pattern: str, script: str, is_powershell: bool = False) -> bool:
    found = simple_commands(script, is_powershell)
    return any(matches(pattern, command) for command in found)


def _read(pattern: str) -> Invocation:
    if pattern not in _READ:
        words = words_of(pattern)
        while words[:1] == ["git"] and words[1:2] in (["-C"], ["--no-pager"]) and words[3:]:
            words = ["git", *words[3 if words[1] == "-C" else 2 :]]
        _READ[pattern] = Invocation(words)
    return _READ[pattern]


def _fits_as_written(wanted: Invocation, stage: Invocation, innermost: Invocation) -> bool:
    words = stage.words
    if innermost.inherits(programs.MESSAGE):
        # A flag that a message mentions is not given.
        flags = [word.strip("*") for word in wanted.words if word.lstrip("*").startswith("-")]
        prose = {value for _, value in innermost.flags if any(flag in value for flag in flags)}
        words = ["" if word in prose or word.partition("=")[2] in prose else word for word in words]
    arguments = [words[1:], words[len(words) - len(stage.arguments) :]]
    return any(
        _leads([wanted.words[0], *_without_run(wanted, wanted.words[1:])], [program, *rest])
        for program in {words[0], stage.program or words[0]}
        for rest in (words[1:], *(_without_run(stage, each) for each in arguments))
    )


def _fits_as_read(wanted: Invocation, stage: Invocation) -> bool:
    """The same program and leading operands, and the pattern's flags in any place or spelling."""
    is_cmdlet = wanted.is_a(programs.CMDLET) and wanted.key == stage.key
    if wanted.launched or not (is_cmdlet or wanted.words[0] in (stage.words[0], stage.program)):
        return False
    operands = _operands(wanted)
    if not wanted.key and not (
        # Of a program that the table lacks, any word after a flag may be that flag's value.
        wanted.arguments[: len(operands)] == operands and _leads(operands, stage.arguments)
    ):
        return False
    flags = stage.flags + _implied_flags(stage)
    return all(
        any(globs.fits(flag, f) and globs.fits(value or "*", v) for f, v in flags)
        for flag, value in wanted.flags
    ) and any(_leads(operands, each) for each in _operand_spellings(stage))


def _implied_flags(call: Invocation) -> list[tuple[str, str]]:
    is_forced = call.key == "git.push" and (
        call.has_flag("--mirror") or any(word[:1] == "+" for word in call.targets)
    )
    return [("-f", "")] if is_forced else []


def _operand_spellings(call: Invocation) -> list[list[str]]:
    """A push of `HEAD:refs/heads/main` is one of `HEAD:main`, and of `main`."""
    operands = _operands(call)
    if call.key != "git.push":
        return [operands]
    short = [word.replace("refs/heads/", "") for word in operands]
    branches = ([*short[:2], ref.rpartition(":")[2].lstrip("+")] for ref in short[2:])
    return [operands, short, *branches]


def _holds_in_order(wanted: Invocation, stage: Invocation) -> bool:
    if stage.is_a(programs.READ_ONLY) and stage.family != wanted.family:
        return False
    needed = [word for word in _without_run(wanted, wanted.words[1:]) if word != "*"]
    words = stage.words
    for at, word in enumerate(words[:20]):
        is_started = not at or (
            not stage.launched
            and (stage.inherits(programs.STARTS_TOOLS) or _STARTING_WORDS & set(words[:at]))
        )
        name = programs.name_of(word)
        is_same = globs.fits(wanted.program, name) or wanted.family == programs.key_of(name) != ""
        if is_started and is_same:
            # Gradle's `:app:test` is the task `test`.
            rest = (w.rpartition(":")[2] if w[:1] == ":" else w for w in words[at + 1 :])
            return all(any(globs.fits(each, given) for given in rest) for each in needed)
    return False


def _operands(call: Invocation) -> list[str]:
    return _without_run(call, call.operands)


def _without_run(call: Invocation, words: list[str]) -> list[str]:
    is_script = call.is_a(programs.RUNS_SCRIPTS) and words[:1] == ["run"]
    return words[1:] if is_script and words[1:2] not in ([], ["*"]) else words


def _leads(wanted: list[str], words: list[str]) -> bool:
    pattern, line = _line(wanted), _line(words)
    return not wanted or (
        bool(words) and (globs.fits(pattern, line) or globs.fits(pattern + " *", line))
    )


def _line(words: list[str]) -> str:
    """A space inside a quoted word does not end it."""
    return " ".join(word.replace(" ", "\0") for word in words).removeprefix("./")
