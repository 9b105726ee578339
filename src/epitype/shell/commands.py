"""The simple commands that a script would run, also those that it hands to another program."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.shell import programs
from epitype.shell.parser import BRANCH, GROUP, MAX_DEPTH, SUBSHELL, Node, Pipeline, parse
from epitype.shell.words import Unresolved

_FIND_ACTIONS = ("-exec", "-execdir", "-ok")
_TREES: dict[tuple[str, bool], list[Pipeline]] = {}  # every pattern asks about the same script
_MOST_KEPT, _LONGEST_KEPT = 300, 20_000


def tree_of(script: str, is_powershell: bool = False, depth: int = 0) -> list[Pipeline]:
    """With the script of `sh -c`, `eval`, `ssh` or `find -exec` as the body of that command."""
    if not depth and (known := _TREES.get((script, is_powershell))):
        return known
    body = parse(script, is_powershell, depth)
    for node in list(nodes_in(body)):
        _open(node, depth)
    if not depth and len(script) < _LONGEST_KEPT:
        if len(_TREES) >= _MOST_KEPT:
            del _TREES[next(iter(_TREES))]
        _TREES[script, is_powershell] = body
    return body


def nodes_in(body: list[Pipeline]) -> Iterator[Node]:
    for pipeline in body:
        for node in pipeline.nodes:
            for substitution in node.substitutions:
                yield from nodes_in(substitution)
            yield node
            yield from nodes_in(node.body)


def simple_commands(script: str, is_powershell: bool = False) -> list[Node]:
    return [node for node in nodes_in(tree_of(script, is_powershell)) if node.words or node.outputs]


def printed(node: Node) -> str:
    """What it prints or writes, where its own text says so."""
    source = node
    for _ in range(MAX_DEPTH):
        call = source.call
        is_passed_on = call.is_a(programs.STORES_INPUT) or (call.key == "cat" and not call.operands)
        if not (is_passed_on and source.piped_from) or source.stdin:
            break
        source = source.piped_from
    return _own_text(source)


def _own_text(node: Node) -> str:
    call = node.call
    if node.body:
        lines = (printed(pipeline.nodes[-1]) for pipeline in node.body)
        return "\n".join(line.rstrip("\n") for line in lines if line)
    if call.key == "printf" and call.arguments:
        template, *values = call.arguments[1:] if call.words[1:-1][:1] == ["--"] else call.arguments
        if template.count("%s") == 1 and len(template) < 200:
            filled = "".join(template.replace("%s", value) for value in values)
        else:
            slots = template.split("%s")
            filled = "".join(map("".join, zip(slots, values + [""] * len(slots), strict=False)))
        return filled.replace("\\n", "\n")
    if call.key in ("echo", "write-output"):
        words = [word for word in call.arguments if word not in ("-e", "-n")]
        return " ".join(words).replace("\\n", "\n")
    if call.is_a(programs.CMDLET) and call.is_a(programs.EDITS_EACH):
        given = call.operands if call.has_flag("-path") else call.operands[1:]
        return "" if call.is_a(programs.REMOVES) else "\n".join(call.values("-value") or given)
    if is_bare_text(node):
        return node.words[0]
    return node.stdin if call.key == "cat" or call.is_a(programs.STORES_INPUT) else ""


def is_bare_text(node: Node) -> bool:
    """In PowerShell a string or a variable is a command that prints itself."""
    return node.is_powershell and bool(node.words) and node.text.startswith(("'", '"', "@", "$"))


def standard_input(node: Node) -> str:
    return node.stdin or (printed(node.piped_from) if node.piped_from else "")


def _open(node: Node, depth: int) -> None:
    if node.body or depth >= MAX_DEPTH:
        return
    call = node.call
    if call.key == "find":
        node.kind, node.body = BRANCH, _actions_of(call.arguments)
        for action in node.body:
            _open(action.nodes[0], depth + 4)
    elif script := _inner_script(node):
        node.kind = GROUP if call.key == "eval" else SUBSHELL
        node.body = tree_of(script, call.is_a(programs.CMDLET), depth + 4)


def _actions_of(arguments: list[str]) -> list[Pipeline]:
    actions: list[Node] = []
    is_open = False
    for word in arguments:
        if is_open and word not in (";", "+"):
            actions[-1].words.append(Unresolved(word) if "{}" in word else word)
        elif is_open := word in _FIND_ACTIONS:
            actions.append(Node())
    for action in actions:
        action.text = " ".join(action.words)
    return [Pipeline("", action) for action in actions if action.text.strip()]


def _inner_script(node: Node) -> str:
    call = node.call
    if call.key == "eval":
        return " ".join(call.arguments)
    if call.key == "ssh":
        command = (
            call.arguments[call.arguments.index(call.operands[1]) :] if call.operands[1:] else []
        )
        return node.stdin or " ".join(command)
    if call.is_a(programs.SHELL):
        if not call.has_flag("-c"):
            return node.stdin
        return " ".join(call.operands if call.is_a(programs.CMDLET) else call.operands[:1])
    # The shell may be an argument of a launcher that the table lacks.
    words = [] if call.is_a(programs.READ_ONLY) else call.words
    for shell, flag, script in zip(words, words[1:], words[2:], strict=False):
        if flag[:1] == "-" and flag[-1] == "c" and programs.has_trait(shell, programs.SHELL):
            return script
    return ""
