"""Whether a shell command runs, installs or writes a rejected option."""

from __future__ import annotations

from epitype.code import wording
from epitype.code.added import added_uses
from epitype.code.commands import Command, is_assignment, program_name, simple_commands
from epitype.code.mentions import REMOVERS
from epitype.language.terms import Term

# Programs that install or start what their arguments name.
_LAUNCHERS = frozenset(
    """npm npx pnpm pnpx yarn bun bunx deno corepack node tsx ts-node volta pip pip3 pipx pipenv
    uv uvx poetry pdm hatch rye conda mamba micromamba python python3 py cargo rustup go gem bundle
    composer dotnet nuget mvn gradle mix apt apt-get apk yum dnf pacman zypper brew port snap choco
    winget scoop nix nix-env nix-shell asdf mise docker docker-compose podman nerdctl helm kubectl
    systemctl service make just turbo nx ng expo flutter dart""".split()
)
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


def _uses(command: Command, term: Term) -> bool:
    stages = command.stages()
    program, *arguments = stages[-1] or [""]
    name = program_name(program)
    if _writes(command, name, arguments, term):
        return True
    for words in filter(None, stages):
        line = " ".join([program_name(words[0]), *words[1:]])
        if any(start == 0 for start, _ in term.find(line)):
            return True
    if name in _ONLOOKERS:
        return False
    return _launches(name, arguments, term) or any(_configures(w, term) for w in command.words)


def _launches(name: str, arguments: list[str], term: Term) -> bool:
    if name in _INTERPRETERS:
        for flag, code in zip(arguments, arguments[1:], strict=False):  # noqa: RUF007
            if flag in ("-c", "-e", "-p", "--eval"):
                return bool(added_uses("." + _INTERPRETERS[name], "", code, term))
    if name not in _LAUNCHERS and name.rstrip("0123456789.") not in _LAUNCHERS:
        return False
    names = []
    for word in arguments:
        if word in _ONLOOKERS:
            break
        if " " not in word:
            names.append(word)
    line = " ".join(names)
    return any(
        not wording.name_rejects(line[:start].rpartition(" ")[2], line[end:].partition(" ")[0])
        for start, end in term.find(line)
    )


def _configures(word: str, term: Term) -> bool:
    """True for a banned flag, a `NAME=value` setting or a URL scheme that names the option."""
    if " " in word:
        return False
    return any(
        word.startswith("://", end)
        or (start == 0 and word.startswith("-"))
        or (is_assignment(word) and start < word.index("="))
        for start, end in term.find(word)
    )


def _writes(command: Command, name: str, arguments: list[str], term: Term) -> bool:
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


def _output_of(command: Command) -> str:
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
