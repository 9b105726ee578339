"""Reading one script or target out of the file that defines it. Only the plain forms are read."""

from __future__ import annotations

from epitype.base import jsonio


class Task:
    """`needs` are the tasks that run first, and `lines` its own shell commands."""

    def __init__(self, needs: list[str], lines: list[str]) -> None:
        self.needs, self.lines = needs, lines


def in_package_json(text: str, name: str) -> Task | None:
    scripts = jsonio.object_at(jsonio.load_object(text), "scripts")
    lines = [jsonio.text_at(scripts, each) for each in (f"pre{name}", name, f"post{name}")]
    return Task([], list(filter(None, lines))) if lines[1] else None


def in_composer_json(text: str, name: str) -> Task | None:
    lines = _texts(jsonio.object_at(jsonio.load_object(text), "scripts").get(name))
    lines = [line for line in lines if "::" not in line and not line.startswith("@putenv")]
    needs = [line[1:] for line in lines if line[:1] == "@" and " " not in line]
    own = [line.removeprefix("@") for line in lines if line[1:] not in needs]
    return Task(needs, own) if lines else None


def in_deno_json(text: str, name: str) -> Task | None:
    bare = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith("//"))
    task = jsonio.object_at(jsonio.load_object(bare), "tasks").get(name)
    return _from_table(task, "dependencies", "command")


def in_mise_toml(text: str, name: str) -> Task | None:
    import tomllib

    try:
        tasks = jsonio.object_at(tomllib.loads(text), "tasks")
    except (tomllib.TOMLDecodeError, RecursionError):
        return None
    aliased = (t for t in tasks.values() if isinstance(t, dict) and name in _texts(t.get("alias")))
    return _from_table(tasks.get(name) or next(aliased, None), "depends", "run")


def in_makefile(text: str, name: str) -> Task | None:
    text = text.replace("\\\n", " ")
    variables = {"MAKE": "make"}
    for line in text.splitlines():
        left, equals, value = line.partition("=")
        if equals and (variable := left.rstrip(":? ")).isidentifier():
            variables.setdefault(variable, value.partition("#")[0].strip())
    task = None
    for heading, body in _blocks(text):
        targets, colon, rest = heading.partition("#")[0].partition(":")
        needs, _, inline = rest.lstrip(":").partition(";")
        if colon and name in targets.split() and "=" not in targets + needs:
            task = task or Task([], [])
            task.needs += _expanded(needs, variables).replace("|", " ").split()
            task.lines += (_expanded(line, variables).lstrip(" @+-") for line in [inline, *body])
    return task


def in_justfile(text: str, name: str) -> Task | None:
    for heading, body in _blocks(text):
        signature, colon, needs = heading.partition("#")[0].partition(":")
        if colon and signature.lstrip("@").split()[:1] == [name] and needs[:1] != "=":
            lines = (line.lstrip("@-").replace("{{", "${").replace("}}", "}") for line in body)
            return Task([w.strip("()") for w in needs.split() if w != "&&"], ["\n".join(lines)])
    return None


def in_taskfile(text: str, name: str) -> Task | None:
    lines = _under(_under(text.splitlines(), "tasks"), name)
    needs = [item.removeprefix("task: ") for item in _items(lines, "deps")]
    commands = [item.removeprefix("cmd: ") for item in _items(lines, "cmds") + _items(lines, "cmd")]
    own = (each.replace("task: ", "task ").replace("{{", "${") for each in commands)
    return Task(needs, [each.replace("}}", "}") for each in own]) if lines else None


def in_rakefile(text: str, name: str) -> Task | None:
    if f"RSpec::Core::RakeTask.new(:{name})" in text:
        return Task([], ["rspec"])
    for heading, body in _blocks(text):
        words = "".join(c if c.isalnum() or c == "_" else " " for c in heading).split()
        if words[:2] == ["task", name]:
            needs = [word for word in words[2:] if word not in ("do", "i", "w")]
            return Task(needs, [line[3:].strip("\"'") for line in body if line.startswith("sh ")])
    return None


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, str)]


def _from_table(task: object, needs: str, lines: str) -> Task | None:
    if isinstance(task, dict):
        return Task(_texts(task.get(needs)), _texts(task.get(lines)))
    return Task([], _texts(task)) if task else None


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """Each line at the margin, with the indented lines that follow it."""
    blocks: list[tuple[str, list[str]]] = [("", [])]
    for line in text.splitlines():
        if line[:1].isspace():
            blocks[-1][1].append(line.strip())
        elif line and not line.startswith(
            ("#", "ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
        ):
            blocks.append((line, []))
    return blocks


def _expanded(line: str, variables: dict[str, str]) -> str:
    """A variable that make alone can give stays one, as the shell would write it."""
    for _ in range(20):
        before, opening, rest = line.partition("$(")
        if not opening or len(line) > 4000:
            break
        name, _, after = rest.partition(")")
        line = before + variables.get(name, "${unknown}") + after
    return line


def _under(lines: list[str], key: str) -> list[str]:
    """In YAML, the lines nested in `key`, where that is among the outermost keys of `lines`."""
    rows = [(len(line) - len(line.lstrip()), line) for line in lines if line.strip()[:1] not in "#"]
    margin = min((depth for depth, _ in rows), default=0)
    found, is_inside = [], False
    for depth, line in rows:
        if depth == margin and not line.lstrip().startswith("- "):
            is_inside = line.strip().replace('"', "").replace("'", "") == f"{key}:"
        elif is_inside:
            found.append(line)
    return found


def _items(lines: list[str], key: str) -> list[str]:
    for line in lines:
        if line.strip().startswith(f"{key}: "):
            value = line.partition(": ")[2].strip()
            return [v.strip() for v in value[1:-1].split(",")] if value[0] == "[" else [value]
    nested = (line.strip() for line in _under(lines, key))
    items = (line[2:] for line in nested if line.startswith("- "))
    return [item[1:-1] if item[0] == item[-1] and item[0] in "\"'" else item for item in items]
