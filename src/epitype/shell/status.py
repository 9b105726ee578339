"""What a script's one exit status proves about each command in it."""

from __future__ import annotations

from epitype.shell import programs
from epitype.shell.commands import nodes_in
from epitype.shell.invocation import Invocation
from epitype.shell.parser import BRANCH, GROUP, SUBSHELL, Node, Pipeline

_ERREXIT, _PIPEFAIL = "errexit", "pipefail"
Options = frozenset[str]


def proved(body: list[Pipeline], script_ok: bool) -> dict[Node, bool]:
    """Whether each command succeeded. One whose status is hidden is left out."""
    found: dict[Node, bool] = {}
    _prove_list(body, script_ok, frozenset(), found)
    return found


def may_be_skipped(body: list[Pipeline], script_ok: bool) -> set[Node]:
    """The commands that may never have started: in a branch, after `||`, or after a failure."""
    found: set[Node] = set()
    known, may_have_ended = proved(body, script_ok), False

    def visit(pipelines: list[Pipeline], is_optional: bool) -> None:
        nonlocal may_have_ended
        for pipeline in pipelines:
            is_cut_off = not script_ok and (bool(pipeline.joiner) or may_have_ended)
            is_proved = any(node in known for node in pipeline.nodes)
            is_doubtful = not is_proved and (is_optional or is_cut_off or pipeline.joiner == "||")
            for node in pipeline.nodes:
                found.update([node] if is_doubtful else [])
                for substitution in node.substitutions:
                    visit(substitution, is_doubtful)
                visit(node.body, is_doubtful or (node.kind == BRANCH and not node.words))
                may_have_ended = may_have_ended or node.call.key in ("exit", "return", "set")

    visit(body, False)
    return found


def _prove_list(body: list[Pipeline], ok: bool, options: Options, found: dict[Node, bool]) -> None:
    chains = _chains(body)
    deciding = []  # the chains whose failure would end the list with a failure
    for chain in chains:
        for pipeline in chain:
            if _can_fail(pipeline, options | {_PIPEFAIL}):
                break  # a `set` after it may not have run
            if pipeline.nodes[0].call.key == "set":
                options = _options_after(pipeline.nodes[0], options)
        if chain[-1].is_background:
            continue
        if _is_guard(chain):
            deciding.append((chain[:-1], options))
        elif chain is chains[-1]:
            deciding.append((chain, options))
        elif any(node.call.key in ("exit", "return") for node in nodes_in(chain)):
            if not ok:
                return
            break  # the rest may never have run
        elif _ERREXIT in options and not chain[-1].is_negated:
            # `set -e` overlooks a failure anywhere but at the end of a chain.
            if not any(_can_fail(each, options) for each in chain[:-1]):
                deciding.append((chain, options))
            elif not ok:
                deciding.append((chain[-1:], options))
    if not ok and len(deciding) > 1:
        deciding = [(c, given) for c, given in deciding if any(_can_fail(p, given) for p in c)]
    for chain, given in deciding if ok or len(deciding) == 1 else ():
        _prove_chain(chain, ok, given, found)


def _chains(body: list[Pipeline]) -> list[list[Pipeline]]:
    """The runs of pipelines that `&&` and `||` join."""
    chains: list[list[Pipeline]] = []
    for pipeline in body:
        if not (pipeline.joiner and chains):
            chains.append([])
        chains[-1].append(pipeline)
    return chains


def _is_guard(chain: list[Pipeline]) -> bool:
    """`a || exit 1`, also with a message before the exit."""
    last = chain[-1].nodes[-1]
    last = last.body[-1].nodes[-1] if last.kind == GROUP and last.body else last
    is_exit = last.call.key == "exit" and "".join(last.call.arguments).isdigit()
    return is_exit and len(chain) > 1 and chain[-1].joiner == "||" and last.call.arguments != ["0"]


def _prove_chain(chain: list[Pipeline], ok: bool, given: Options, found: dict[Node, bool]) -> None:
    since: list[Pipeline] = []  # those after the last `||`
    for pipeline in reversed(chain):
        is_fallback = pipeline.joiner == "||" and pipeline is not chain[0]
        if ok:
            if is_fallback:
                return
            _prove_pipeline(pipeline, True, given, found)
            continue
        since.append(pipeline)
        if is_fallback or pipeline is chain[0]:
            failing = [each for each in since if len(since) == 1 or _can_fail(each, given)]
            if len(failing) == 1:
                _prove_pipeline(failing[0], False, given, found)
            if failing != [pipeline]:
                return
            since = []  # it ran, so what stands before its `||` failed too


def _prove_pipeline(pipeline: Pipeline, ok: bool, given: Options, found: dict[Node, bool]) -> None:
    ok = ok != pipeline.is_negated
    nodes = pipeline.nodes if _PIPEFAIL in given else pipeline.nodes[-1:]
    if not ok and len(nodes) > 1:
        nodes = [node for node in nodes if _node_can_fail(node, given)]
    for node in nodes if ok or len(nodes) == 1 else ():
        if any(map(_hides_status, node.stages[:-1])):
            continue
        found[node] = ok
        if node.kind in (GROUP, SUBSHELL):
            _prove_list(node.body, ok, _options_within(node, given), found)
        elif node.substitutions and not node.call.program:  # `out=$(make)`
            _prove_list(node.substitutions[-1], ok, given - {_ERREXIT}, found)


def _hides_status(launcher: Invocation) -> bool:
    is_detached = launcher.is_a(programs.ELSEWHERE) and launcher.has_flag("-d")
    return is_detached or launcher.is_a(programs.HIDES_STATUS)


def _can_fail(pipeline: Pipeline, options: Options) -> bool:
    nodes = pipeline.nodes if _PIPEFAIL in options else pipeline.nodes[-1:]
    return pipeline.is_negated or any(_node_can_fail(node, options) for node in nodes)


def _node_can_fail(node: Node, options: Options) -> bool:
    call = node.call
    if node.body:
        return any(_can_fail(each, options | {_PIPEFAIL}) for each in node.body)
    if not call.program:
        return bool(node.substitutions)
    return not (call.is_a(programs.NEVER_FAILS) or (node.piped_from and call.is_a(programs.FILTER)))


def _options_within(node: Node, options: Options) -> Options:
    """A new shell starts afresh. `set -e` may be off in a block, depending on where that stands."""
    if node.call.is_a(programs.SHELL):
        return _options_after(node, frozenset())
    return frozenset() if node.words else options - {_ERREXIT}


def _options_after(node: Node, options: Options) -> Options:
    sign = ""
    for word in node.call.arguments:
        if word[:1] in ("-", "+") and word[1:].isalpha():
            sign, word = word[0], _ERREXIT if "e" in word else ""
        if word in (_ERREXIT, _PIPEFAIL):
            options = options | {word} if sign == "-" else options - {word}
    return options
