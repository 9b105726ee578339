"""Whether a shell command runs, installs or writes a rejected option."""

from __future__ import annotations

from epitype.bans import names, packages, wording
from epitype.bans.added import added_uses
from epitype.bans.mentions import REMOVERS
from epitype.bans.names import Ban
from epitype.language.terms import Term
from epitype.shell.commands import SimpleCommand, is_assignment, program_name, simple_commands

# Programs and subcommands after which a name is only looked up, filtered on or taken away.
_ONLOOKERS = REMOVERS | frozenset(
    """grep egrep fgrep rg ag ack cat bat less head tail ls find fd wc diff stat file jq yq awk sed
    echo printf which whereis type man pgrep pkill kill epitype un r why explain list ll view info
    show search outdated audit tree freeze logs ps inspect images status stop down delete describe
    autoremove erase prune help --grep --filter --exclude --ignore -k -R""".split()
)
_INTERPRETERS = {"python": "py", "python3": "py", "node": "js", "ruby": "rb", "psql": "sql"}


def shell_use(command: str, term: Term) -> str | None:
    """The first simple command in `command` that uses `term`, as it was written."""
    return next((part.text for part in simple_commands(command) if _uses(part, term)), None)


def _uses(command: SimpleCommand, term: Term) -> bool:
    stages = command.stages()
    program, *arguments = stages[-1] or [""]
    name = program_name(program)
    if _writes(command, name, arguments, term):
        return True
    ban = Ban(term)
    if any(_starts(words, ban) for words in stages if words):
        return True
    if name in _ONLOOKERS:
        return False
    if name in _INTERPRETERS:
        for flag, code in zip(arguments, arguments[1:], strict=False):  # noqa: RUF007
            if flag in ("-c", "-e", "-p", "--eval"):
                return bool(added_uses("." + _INTERPRETERS[name], "", code, term))
    return _launches(name, arguments, ban) or any(_configures(w, ban) for w in command.words)


def _starts(words: list[str], ban: Ban) -> bool:
    program = program_name(words[0])
    return any(
        start == 0 and (name.kind != names.WORD or end == len(program))
        for start, end, name in ban.find(" ".join([program, *words[1:]]))
    )


def _launches(program: str, arguments: list[str], ban: Ban) -> bool:
    if not packages.is_launcher(program):
        return False
    words = [program]
    for word in arguments:
        if word in _ONLOOKERS:
            break
        if " " not in word:
            words.append(word)
    line = " ".join(words)
    for start, end, name in ban.find(line):
        earlier, _, head = line[:start].rpartition(" ")
        tail = line[end:].partition(" ")[0]
        if packages.is_stand_in(line[:start], line[start:end]):
            continue
        if name.kind == names.WORD:
            is_named = packages.is_argument(head, tail) and not name.is_keyword
            if is_named and earlier and packages.takes_package(earlier.split()):
                return True
        elif not wording.name_rejects(head, tail):
            return True
    return False


def _configures(word: str, ban: Ban) -> bool:
    """True for a banned flag, a `NAME=value` setting or a URL scheme that names the option."""
    if " " in word:
        return False
    return any(
        word.startswith("://", end)
        or (start == 0 and word.startswith("-"))
        or (name.kind != names.WORD and is_assignment(word) and start < word.index("="))
        for start, end, name in ban.find(word)
    )


def _writes(command: SimpleCommand, name: str, arguments: list[str], term: Term) -> bool:
    operands = [word for word in arguments if not word.startswith("-")]
    if name in _INTERPRETERS and command.stdin:
        return bool(added_uses("." + _INTERPRETERS[name], "", command.stdin, term))
    if name == "sed" and any(word.startswith(("-i", "--in-place")) for word in arguments):
        return any(_substitutes(script, operands[-1], term) for script in operands[:-1])
    if name in ("touch", "cp", "mv", "ln"):
        created = operands if name == "touch" else operands[-1:]
        is_renamed = name != "touch" and any(term.find(source) for source in operands[:-1])
        return not is_renamed and any(added_uses(path, None, "", term) for path in created)
    content = _output_of(command.piped_from or command) if name == "tee" else _output_of(command)
    return bool(content) and any(
        added_uses(_within_project(path), None, content, term)
        for path in command.outputs + (operands if name == "tee" else [])
        if not path.startswith("/dev/")
    )


def _within_project(path: str) -> str:
    """The folders of an absolute path may lie above the project and say nothing about it."""
    return path.rpartition("/")[2] if path.startswith(("/", "~")) else path


def _output_of(command: SimpleCommand) -> str:
    """What `command` prints, where its own text says so."""
    program, *arguments = command.stages()[-1] or [""]
    if program in ("echo", "printf"):
        words = [word for word in arguments if word not in ("-e", "-n")]
        return " ".join(words).replace("\\n", "\n")
    return command.stdin if program in ("cat", "tee") else ""


def _substitutes(script: str, path: str, term: Term) -> bool:
    if len(script) < 4 or script[0] != "s":
        return False
    old, _, rest = script[2:].partition(script[1])
    return bool(added_uses(path, old, rest.partition(script[1])[0], term))
