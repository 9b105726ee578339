"""CPU time of the hooks under 200 rules of every kind, none of which is about to fire."""

import json
import shutil
import subprocess
import uuid
from collections import defaultdict
from statistics import median
from typing import Any

from benchmark.rig import Rig, rig
from benchmark.speed import DECISIONS, FLOOR

Json = dict[str, Any]

# `#` is the rule's number.
_KINDS: list[Json] = [
    {"forbidden": ["Rejected#x", r"legacy#\("]},
    {"forbidden_text": ["@ignore-#", r"pragma\s+off#", "[\U0001f300-\U0001faff]"]},
    {"forbidden_in_replies": ["great question #", r"(?i)takes \d+ days#"]},
    {"forbidden_in_commits": ["Trailer-#:", r"\A[a-z]{#}\d"]},
    {"protected": ["gen#/**", "*.v#.lock"]},
    {"requires_run": ["make check#"], "paths": ["pkg#/**"]},
    {"requires_run": ["make * lint#"], "when_command": ["git push * release#"]},
    {"requires_change": ["tests#/**"], "paths": ["lib#/**/*.py"]},
    {"requires_read": ["docs/guide#.md"], "paths": ["db#/**"]},
    {"deny_commands": ["git push * stable#"], "ask_commands": ["deploy# *"]},
]
_TESTS_BEFORE_DONE = {"requires_run": ["pytest"], "paths": ["src/**"]}
_NO_LITERAL_PART = {"forbidden_text": [r"\d{16}"], "forbidden_in_replies": [r"\d{16}"]}
_CODE = "def total(lines):\n    return sum(line.price for line in lines)  # digits, weight\n\n" * 30
_REPLY = "I added the totals, although rounding is left. The suite passes, and git is clean.\n" * 8


def run(runs: int) -> None:
    with rig() as each:
        shutil.rmtree(each.project / ".git")
        _git(each, "init", "-q")
        kinds = [json.dumps(_KINDS[n % len(_KINDS)]).replace("#", str(n)) for n in range(DECISIONS)]
        for number, fields in enumerate([_TESTS_BEFORE_DONE, *map(json.loads, kinds[1:])]):
            each.write_card(
                f"rule-{number}", f"House rule {number}.", "", _decision(number, fields)
            )
        each.command("install", "--dream", "off")
        _measure(each, runs, "A new session in a small checkout")
        _add_earlier_turns(each, 200 * 1024**2)
        for number in range(100_000):
            folder = each.project / "vendor" / str(number // 500)
            folder.mkdir(parents=True, exist_ok=True) if number % 500 == 0 else None
            (folder / f"{number}.py").touch()
        _git(each, "add", "-A")
        _measure(each, runs, "Behind a 200 MB transcript, in a checkout of 100,000 files")
        each.write_card("rule-1", "No card numbers.", "", _decision(1, _NO_LITERAL_PART))
        _measure(each, runs, "There, with a regex that has to run on every write and reply")


def _git(each: Rig, *arguments: str) -> None:
    subprocess.run(["git", *arguments], cwd=each.project, env=each.env, check=True)


def _decision(number: int, fields: Json) -> str:
    head = {
        "decision_key": f"rule-{number}",
        "status": "active",
        "current_decision_at": "2026-01-05",
        "decided_by": "owner-implicit",
    }
    return "".join(
        f"{name}: {json.dumps(value, ensure_ascii=False)}\n"
        for name, value in (head | fields).items()
    )


def _turn(each: Rig, calls: list[Json], output: str = "ok") -> str:
    rows: list[Json] = [{"type": "user", "message": {"content": "Add the totals."}}]
    for call in calls:
        name = uuid.uuid4().hex
        use = {
            "type": "tool_use",
            "id": name,
            "name": call["tool_name"],
            "input": call["tool_input"],
        }
        result = {"type": "tool_result", "tool_use_id": name, "content": output}
        rows.append({"type": "assistant", "message": {"content": [use]}})
        rows.append({"type": "user", "message": {"content": [result]}})
    return "".join(json.dumps({**row, "cwd": str(each.project)}) + "\n" for row in rows)


def _shell(command: str) -> Json:
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def _write(each: Rig, rel: str) -> Json:
    arguments = {"file_path": str(each.project / rel), "content": _CODE}
    return {"tool_name": "Write", "tool_input": arguments}


def _add_earlier_turns(each: Rig, size: int) -> None:
    turn = _turn(each, [_shell("cat totals.py")] * 10, _CODE * 10)
    with (each.root / "session.jsonl").open("a") as file:
        file.writelines([turn] * (size // len(turn)))


def _measure(each: Rig, runs: int, title: str) -> None:
    """Each round is a turn in a new session. Its second Stop follows a change that owed a run."""
    change, tests = _write(each, "src/totals.py"), _shell("git status --short && pytest -q | tail")
    reply = {"last_assistant_message": _REPLY}
    calls = {
        "write": ("PreToolUse", _write(each, "scripts/totals.py")),
        "stop": ("Stop", reply),
        "write that owes a run": ("PreToolUse", change),
        "shell": ("PreToolUse", tests),
        "stop after that run": ("Stop", reply),
    }
    with (transcript := each.root / "session.jsonl").open("a") as file:
        file.write(_turn(each, [change, tests] * 5))
    costs: dict[str, list[float]] = defaultdict(list)
    for _ in range(runs + 1):  # the first round warms the caches
        session = {"session_id": uuid.uuid4().hex, "transcript_path": str(transcript)}
        for label, (event, fields) in calls.items():
            cost = each.hook(event, **session, **fields)
            if cost.stdout:
                raise SystemExit(f"The {label} hook was not silent: {cost.stdout!r}")
            costs[label].append(cost.cpu)
            costs["floor"].append(each.measure(FLOOR).cpu)
            (each.vault / ".epitype" / "swept").touch()
    floor = median(costs.pop("floor"))
    print(f"\n{title}. Floor {floor * 1000:.1f} ms.", flush=True)
    for label, cpu in costs.items():
        print(
            f"{label:24}{median(cpu[1:]) * 1000:6.1f} ms{median(cpu[1:]) / floor:8.2f}x", flush=True
        )
