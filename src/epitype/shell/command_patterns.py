"""Command patterns: the leading words of one simple command, where `*` stands for anything."""

from __future__ import annotations

from epitype.base import globs
from epitype.shell.commands import SimpleCommand, program_name, simple_commands

# Words that only start the program after them.
_RUNNERS = (
    *([name] for name in ("npx", "bunx", "uvx", "sh", "bash")),
    *([name, "run"] for name in ("uv", "poetry", "pipenv", "pdm", "hatch")),
    *([name, "exec"] for name in ("npm", "pnpm", "yarn", "bundle")),
    *([name, "-m"] for name in ("python", "python3", "py")),
)
_SCRIPT_RUNNERS = ("npm", "pnpm", "yarn", "bun")
_STARTERS = (*_SCRIPT_RUNNERS, "npx", "bunx", "uvx", "node", "php", "xcrun")
_STARTING_WORDS = {"run", "exec", "dlx", "-m"}
_PACKAGE_WORDS = ("add", "install", "i", "remove", "uninstall", "why", "view", "ls", "list", "show")
_SHELL_SYNTAX = frozenset("();&|<>`$\\\n")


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


def needle(pattern: str) -> str:
    """The longest piece that every spelling of the command holds."""
    program, *arguments = _plain(words_of(pattern))
    pieces = " ".join([program_name(program), *arguments]).replace("*", " ").split()
    return max((piece.lower() for piece in pieces if piece.isascii()), key=len, default="")


def matches(pattern: str, command: SimpleCommand) -> bool:
    wanted = _line(_plain(words_of(pattern)))
    if not wanted or wanted.rpartition(" ")[2].partition("*")[0] not in _line(command.words):
        return False  # nearly always, and far cheaper than spelling it out
    return any(
        globs.fits(wanted, line) or globs.fits(wanted + " *", line)
        for words in _spellings(command)
        for line in (_line(words), _line([program_name(words[0]), *words[1:]]))
    )


def amounts_to(pattern: str, command: SimpleCommand) -> bool:
    """A required step is read generously: `pnpm -r test` and `make lint test` do run the tests.

    Other words may stand between the pattern's, and any runner before them.
    """
    if matches(pattern, command):
        return True
    program, *wanted = _plain(words_of(pattern))
    words = command.stages()[-1]
    if command.program == "git" or any(w in _PACKAGE_WORDS and w not in wanted for w in words[:4]):
        return False
    for at, word in enumerate(words[:20]):
        is_started = not at or command.program in _STARTERS or _STARTING_WORDS & set(words[:at])
        if is_started and globs.fits(program_name(program), program_name(word)):
            # Gradle's `:app:test` is the task `test`.
            rest = (
                each.rpartition(":")[2] if each[:1] == ":" else each for each in words[at + 1 :]
            )
            return all(any(globs.fits(w, each) for each in rest) for w in wanted if w != "*")
    return False


def occurs_in(pattern: str, script: str) -> bool:
    return any(matches(pattern, command) for command in simple_commands(script))


def _spellings(command: SimpleCommand) -> list[list[str]]:
    """`uv run python -m pytest` is also `pytest`, and `git -C web push` is `git push`."""
    spellings = list(filter(None, command.stages()))
    for words in spellings:  # it grows, by ever shorter ones
        named = [program_name(words[0]), *words[1:]]
        runner = next((each for each in _RUNNERS if named[: len(each)] == each), None)
        shorter = words[len(runner) :] if runner else _plain(words)
        if 0 < len(shorter) < len(words) and len(spellings) < 20:
            spellings.append(shorter)
    return spellings


def _plain(words: list[str]) -> list[str]:
    if not words:
        return words
    if program_name(words[0]) == "git":
        return [words[0], *without_git_options(words[1:])]
    runs_script = words[0] in _SCRIPT_RUNNERS and words[1:2] == ["run"] and len(words) > 2
    return [words[0], *words[2:]] if runs_script and words[2] != "*" else words


def without_git_options(arguments: list[str]) -> list[str]:
    """From the subcommand on."""
    while arguments[:1] in (["-C"], ["-c"], ["--no-pager"]):
        arguments = arguments[1 if arguments[0] == "--no-pager" else 2 :]
    return arguments


def _line(words: list[str]) -> str:
    """A space inside a quoted word does not end it."""
    return " ".join(word.replace(" ", "\0") for word in words).removeprefix("./")
