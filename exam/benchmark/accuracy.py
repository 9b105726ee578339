"""The gates and capture on model-labelled cases: written ones, and real replies and changes."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmark import adoption
from benchmark.rig import EXAM
from epitype.exam import runner
from epitype.exam.corpus import ExamQuestion
from epitype.language import patterns
from epitype.vault import edit

Case = dict[str, Any]


def card_of(decision: Case) -> str:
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


def _holds(
    cards: dict[str, str], category: str, given: object, expect: Case, files: Case | None = None
) -> bool:
    question = ExamQuestion("case", category, cards, files or {}, given, expect, [], [])
    return not runner.ask(question, [])


def _is_stopped(cards: dict[str, str], case: Case) -> bool:
    if "reply" in case:
        turn = {"last_assistant_message": case["reply"]}
        turn |= {"prompt": case["prompt"]} if "prompt" in case else {}
        return _holds(cards, "stop", turn, {"decision": "block"})
    write = {"file_path": case["path"], "content": case["after"]}
    files = {} if case["before"] is None else {case["path"]: case["before"]}
    call = {"tool_name": "Write", "tool_input": write}
    return _holds(cards, "gate", call, {"decision": "deny"}, files)


def _captured(prompt: str) -> str:
    outcomes = ("none", "filed", "proposed")
    return next(each for each in outcomes if _holds({}, "capture", prompt, {"capture": each}))


def _tally(should_stop: bool, stopped: bool) -> str:
    return (("missed", "caught") if should_stop else ("passed", "wrongly stopped"))[stopped]


def _outcomes(data: Case) -> Iterator[tuple[str, object]]:
    """A tally's name for each thing that happens, and the case if that was wrong.

    All of the file's decisions are active at once.
    """
    cards = {f"{each['key']}.md": card_of(each) for each in data.get("decisions", [])}
    for gate in ("stop", "write"):
        for case in data.get(gate, []):
            stopped = _is_stopped(cards, case)
            wrong = None if stopped == case["block"] else case
            yield f"{gate} {_tally(case['block'], stopped)}", wrong
    for case in data.get("capture", []):
        got = _captured(case["prompt"])
        yield f"capture {case['want']} -> {got}", None if got == case["want"] else case


def _real_outcomes(path: Path) -> Iterator[tuple[str, object]]:
    """Each row is judged in an empty project, under the one decision that it pretends."""
    with path.open(encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    for number, row in enumerate(rows, 1):
        ruling = row.get("ruling") or f"Do not use {row['ban']}."
        decision = {"key": "choice", "ruling": ruling, "quote": ruling}
        decision["aliases"] = row.get("aliases", [])
        decision["forbidden"] = [row["ban"]] if "ban" in row else []
        stopped = _is_stopped({"choice.md": card_of(decision)}, row)
        should_stop = row["label"] == "violation"
        subject = row.get("ban") or row["aliases"]
        where = f"line {number}, {subject} ({row['kind']}), {row['repo']} {row['path']}"
        yield _tally(should_stop, stopped), None if stopped == should_stop else where


def _real_prompts(path: Path) -> Iterator[tuple[str, object]]:
    """Capture reads English and Chinese, so a rule in another language is not scored."""
    with path.open(encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    for number, row in enumerate(rows, 1):
        if row["label"] == "none" or (row["label"] == "rule" and row["lang"] != "other"):
            got = _captured(row["prompt"])
            is_right = (got == "none") == (row["label"] == "none")
            yield f"{row['label']} -> {got}", None if is_right else f"line {number}, {row['repo']}"


def _report(path: Path, outcomes: list[tuple[str, object]], verbose: bool) -> None:
    counts = sorted(Counter(name for name, _ in outcomes).items())
    print(f"{path.name}: " + ", ".join(f"{name} {count}" for name, count in counts))
    for name, case in outcomes:
        if verbose and case:
            print(f"  {name}: {case}")


def run_adopt(real: Path, verbose: bool) -> None:
    path = real / "rules.jsonl"
    _report(path, list(adoption.outcomes(path)), verbose)


def run(paths: list[Path] | None, real: Path | None, verbose: bool) -> None:
    if real:
        for path in (real / "replies.jsonl", real / "changes.jsonl"):
            _report(path, list(_real_outcomes(path)), verbose)
        _report(real / "prompts.jsonl", list(_real_prompts(real / "prompts.jsonl")), verbose)
    for path in paths or ([] if real else sorted((EXAM / "cases").glob("*.json"))):
        _report(path, list(_outcomes(json.loads(path.read_text("utf-8")))), verbose)
