"""The commands behind a project's script, target or task."""

from __future__ import annotations

import os

from epitype.base.startup import Callable
from epitype.runners import selection, task_files
from epitype.runners.known import Worker
from epitype.runners.task_files import Task
from epitype.shell import effects, programs
from epitype.shell.effects import Run

Reader = Callable[[str], str | None]  # a project's file by its absolute path

_MOST_TASKS = 40
_MOST_CHARS = 20_000
_NODE = ("package.json", task_files.in_package_json)
_TASK_FILES: dict[str, tuple[str, Callable[[str, str], Task | None]]] = {
    **dict.fromkeys("npm pnpm yarn bun run-s run-p npm-run-all".split(), _NODE),
    "make": ("Makefile makefile GNUmakefile", task_files.in_makefile),
    "just": ("justfile Justfile .justfile", task_files.in_justfile),
    "mise": ("mise.toml .mise.toml .config/mise.toml", task_files.in_mise_toml),
    "task": ("Taskfile.yml Taskfile.yaml", task_files.in_taskfile),
    "composer": ("composer.json", task_files.in_composer_json),
    "deno": ("deno.json deno.jsonc", task_files.in_deno_json),
    "rake": ("Rakefile", task_files.in_rakefile),
}
_RUN_WORDS = ("run", "run-script", "r", "task")
_TAKE_SEVERAL = """make gmake ninja just task rake turbo nx lerna moon rush rushx melos poe invoke
    run-s run-p npm-run-all ant sbt mill fastlane""".split()
_NO_SCRIPTS = frozenset(
    """add install i remove uninstall update upgrade sync restore why view info ls list show use
    tasks""".split()
)
_SET_UP = frozenset("echo printf mkdir cd rm cp touch export set true exit source . test [".split())


def tasks_of(run: Run) -> list[str]:
    """The names of the scripts or targets that `run` asks for."""
    words = [word for word in run.operands if "=" not in word]
    launcher = run.command.stages[-2:][0]
    is_launched = launcher.key.endswith(".run") and not launcher.is_a(programs.ELSEWHERE)
    if is_launched and run.program.partition(":")[0] in ("test", "tests"):
        return [run.program]  # `pdm run test`
    if run.program in _TAKE_SEVERAL:
        return [word for word in words if word != "run"] + run.option("--target").split()
    if run.program == "cmake":
        return run.option("--target").split()
    if _starts_containers(run):
        return [*words[1:], run.option("--target"), *_compose_files(run)]
    if run.program == "cargo" and words[:1] in (["make"], ["xtask"], ["insta"], ["miri"]):
        return words[1:2]
    if run.program not in _TASK_FILES or not words or manages_packages(run):
        return []
    if words[0] in _TAKE_SEVERAL and programs.has_trait(run.program, programs.STARTS_TOOLS):
        return [word for word in words[1:] if word != "run"]  # `pnpm turbo test`
    if words[0] in ("workspace", "workspaces"):
        words = words[2:]
    if words and words[0] in _RUN_WORDS:
        return words[1:2]
    return ["test"] if words[:1] == ["t"] else words[:1]


def _starts_containers(run: Run) -> bool:
    """Whether it waits for what a service or an image does, unlike `docker logs` or `up -d`."""
    if run.program not in ("docker", "podman", "docker-compose") or run.has_flag("-d", "--detach"):
        return False
    verb = next((word for word in run.operands if word != "compose"), "")
    return verb in ("run", "up") or (verb == "build" and bool(run.option("--target")))


def _compose_files(run: Run) -> list[str]:
    """`up` with a file of tests is a run of them only if it ends when they do."""
    is_awaited = any(word.startswith(("--abort-on", "--exit-code-from")) for word in run.arguments)
    return run.command.call.values("-f") if is_awaited else []


def manages_packages(run: Run) -> bool:
    is_managing = not _NO_SCRIPTS.isdisjoint(run.operands[:1]) or run.name.startswith("npm ci")
    return is_managing and programs.has_trait(run.program, programs.PACKAGES)


def leaves(run: Run, read: Reader) -> list[Run]:
    """The commands that `run` comes to, as far as the project's files show: itself, at least."""
    seen: set[tuple[str, str]] = set()

    def open_up(each: Run) -> list[Run]:
        if (key := (each.cwd, each.text)) in seen:
            return []
        seen.add(key)
        inner = _body(each, read) if len(seen) < _MOST_TASKS else None
        return [each] if inner is None else [leaf for one in inner for leaf in open_up(one)]

    return open_up(run)


def in_shell_file(run: Run, read: Reader) -> list[Run]:
    """The commands of a shell script of the project's. An operand may choose among them."""
    word = run.command.call.words[0]
    is_file = not run.operands and ("/" in word or word.endswith(".sh"))
    text = (read(run.path(word)) or "")[:_MOST_CHARS] if is_file else ""
    is_shell = word.endswith(".sh") or text.partition("\n")[0].endswith("sh")
    return effects.runs(text, run.cwd) if is_shell else []


def behind(pattern: str, folder: str, read: Reader) -> list[str]:
    """Patterns for the commands that together do the work of a script or target; else none."""
    asked = effects.runs(pattern, folder)
    found = leaves(asked[0], read) if len(asked) == 1 else asked
    if found == asked:
        return []
    working = [run for run in found if run.program and not _is_set_up(run)]
    patterns = [_pattern_of(run) for run in working]
    return list(dict.fromkeys(patterns)) if all(patterns) else []


def _is_set_up(run: Run) -> bool:
    is_shown = programs.has_trait(run.program, programs.TEXT) and not run.outputs()
    return run.program in _SET_UP or is_shown


def _pattern_of(run: Run) -> str:
    """A runner's flags and a variable's value may differ from one run to the next."""
    tool = Worker(run)
    words = [run.program, *run.arguments]
    if tool.is_runner:
        words = [tool.name, *selection.subcommands_and_targets(tool)]
    plain = [
        word for word in words if word.isprintable() and not set(word) & set(" $'\"();&|<>`\\")
    ]
    return " ".join(plain) if plain[:1] == words[:1] else ""


def _body(run: Run, read: Reader) -> list[Run] | None:
    if run.program not in _TASK_FILES or Worker(run).is_runner:
        return None
    if run.has_flag("--filter", "--workspace", "--workspaces", "-r", "--recursive"):
        return None  # the script of that name in other packages
    bodies = [_task_body(run, name, read) for name in tasks_of(run)]
    if not bodies or any(body is None for body in bodies):
        return None
    return [inner for body in bodies for inner in body or ()]


def _task_body(run: Run, name: str, read: Reader) -> list[Run] | None:
    names, parse = _TASK_FILES[run.program]
    folder = run.cwd
    while True:
        for file in names.split():
            text = read(os.path.join(folder, file))
            if text and (task := parse(text, name)):
                again = f"{run.program} {'' if run.program in _TAKE_SEVERAL else 'run '}"
                lines = [again + need for need in task.needs] + task.lines
                return [inner for line in lines for inner in effects.runs(line, folder)]
        if run.program == "make" or folder == (folder := os.path.dirname(folder)):
            return None  # make alone does not look in the folders above
