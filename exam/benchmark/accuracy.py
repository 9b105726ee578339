"""The gates and capture on model-labelled cases, with all of a file's decisions active at once."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmark.rig import EXAM
from epitype.exam import runner
from epitype.exam.corpus import Question
from epitype.language import patterns
from epitype.vault import edit


def card_of(decision: dict[str, Any]) -> str:
    fields = {
        "description": decision["ruling"],
        "decision_key": decision["key"],
        "status": "active",
        "current_decision_at": "2026-01-05",
        "decided_by": "owner-explicit",
        "owner_quote": decision["quote"],
        "aliases": decision["aliases"],
        "forbidden": [patterns.from_literal(term) for term in decision["forbidden"]],
    }
    return edit.render(fields, "")


def _outcomes(data: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """A tally's name for each thing that happens, and the case if that was wrong."""
    cards = {f"{each['key']}.md": card_of(each) for each in data.get("decisions", [])}

    def holds(
        category: str, given: object, expect: dict[str, str], files: dict[str, str] | None = None
    ) -> bool:
        return not runner.ask(Question("case", category, cards, files or {}, given, expect, []), [])

    for gate in ("stop", "write"):
        for case in data.get(gate, []):
            if gate == "stop":
                stopped = holds("stop", case["reply"], {"decision": "block"})
            else:
                call = {
                    "tool_name": "Write",
                    "tool_input": {"file_path": case["path"], "content": case["after"]},
                }
                stopped = holds(
                    "gate",
                    call,
                    {"decision": "deny"},
                    {} if case["before"] is None else {case["path"]: case["before"]},
                )
            names = ("missed", "caught") if case["block"] else ("passed", "wrongly stopped")
            yield f"{gate} {names[stopped]}", None if stopped == case["block"] else case
    for case in data.get("capture", []):
        got = next(
            each
            for each in ("none", "filed", "proposed")
            if holds("capture", case["prompt"], {"capture": each})
        )
        yield f"capture {case['want']} -> {got}", None if got == case["want"] else case


def run(paths: list[Path] | None, verbose: bool) -> None:
    for path in paths or sorted((EXAM / "cases").glob("*.json")):
        outcomes = list(_outcomes(json.loads(path.read_text("utf-8"))))
        counts = sorted(Counter(name for name, _ in outcomes).items())
        print(f"{path.name}: " + ", ".join(f"{name} {count}" for name, count in counts))
        for name, case in outcomes:
            if verbose and case:
                print(f"  {name}: {case}")
