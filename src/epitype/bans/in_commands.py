"""Whether a shell command runs, installs or writes a rejected option."""

from __future__ import annotations

from epitype.bans import names, packages, wording
from epitype.bans.added import added_uses
from epitype.bans.mentions import REMOVERS
from epitype.bans.names import Ban
from epitype.language.terms import Term
from epitype.shell import edits, inline_scripts, programs
from epitype.shell.commands import printed, simple_commands
from epitype.shell.invocation import Invocation
from epitype.shell.parser import Node
from epitype.shell.words import is_assignment

# Words after which a name is only looked up, filtered on or taken away.
_LOOK_UPS = REMOVERS | frozenset(
    """epitype un r why explain list ls ll view info show search find outdated audit tree freeze
    logs ps inspect images status diff stop kill down delete describe which autoremove erase prune
    help --grep --filter --exclude --ignore -k -R""".split()
)
# These change no file, but what they are given is used all the same.
_USERS = ("git", "gh", "curl", "psql", "ssh", "export", "local", "declare", "readonly", "set")


def shell_use(command: str, term: Term) -> str | None:
    """The first simple command in `command` that uses `term`, as it was written."""
    ban = Ban(term)
    return next((part.text for part in simple_commands(command) if _uses(part, term, ban)), None)


def _uses(command: Node, term: Term, ban: Ban) -> bool:
    if _writes(command, term):
        return True
    call = command.call
    if any(_starts(stage, ban) for stage in command.stages if stage.words):
        return True
    if call.program in _LOOK_UPS or (call.is_a(programs.READ_ONLY) and call.family not in _USERS):
        return False
    if call.row.language and (code := inline_scripts.code_of(command)):
        return bool(added_uses("." + call.row.language, "", code, term))
    return any(_launches(stage, ban) for stage in command.stages) or any(
        _configures(word, ban) for word in command.words
    )


def _starts(call: Invocation, ban: Ban) -> bool:
    program = call.program or call.words[0]
    return any(
        start == 0 and (name.kind != names.WORD or end == len(program))
        for line in {" ".join([program, *rest]) for rest in (call.words[1:], call.arguments)}
        for start, end, name in ban.find(line)
    )


def _launches(call: Invocation, ban: Ban) -> bool:
    if not call.inherits(programs.PACKAGES):
        return False
    words = [call.program]
    # What it launches is judged as a command of its own, but may be a package too: `npx @x/cli`.
    for word in call.arguments[: len(call.arguments) - len(call.launched[1:])]:
        if word in _LOOK_UPS:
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


def _writes(command: Node, term: Term) -> bool:
    call = command.call
    paths = edits.files_given(call)
    if call.is_a(programs.IN_PLACE) and call.has_flag("-i"):
        scripts = call.values("-e") or [word for word in call.operands if word][:1]
        return any(_substitutes(each, "".join(paths[-1:]), term) for each in scripts)
    if call.key == "touch" or call.is_a(programs.EDITS_LAST):
        created = paths if call.key == "touch" else paths[-1:]
        is_renamed = call.key != "touch" and any(term.find(source) for source in paths[:-1])
        return not is_renamed and any(added_uses(path, None, "", term) for path in created)
    written = command.outputs + (paths if call.is_a(programs.STORES_INPUT) else [])
    content = printed(command) if written else ""
    return bool(content) and any(
        added_uses(_within_project(path), None, content, term)
        for path in written
        if not path.startswith("/dev/")
    )


def _within_project(path: str) -> str:
    """The folders of an absolute path may lie above the project and say nothing about it."""
    return path.rpartition("/")[2] if path.startswith(("/", "~")) else path


def _substitutes(script: str, path: str, term: Term) -> bool:
    if len(script) < 4 or script[0] != "s":
        return False
    old, _, rest = script[2:].partition(script[1])
    return bool(added_uses(path, old, rest.partition(script[1])[0], term))
