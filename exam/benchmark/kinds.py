"""CPU time of the hooks under 200 rules of every kind, none of which is about to fire."""

import json
import shutil
import subprocess
import time
import uuid
from collections import defaultdict
from datetime import UTC, datetime
from statistics import median
from typing import Any

from benchmark.rig import Cost, Rig, rig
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
    {"max_lines": 400, "paths": ["app#/**"], "when_branch": ["release/#"]},
    {"forbidden_new_files": ["NOTES#*.md", "reports#/"]},
    {"forbidden_removals": ["def test#_", r"\bit#\("]},
    {"requires_text": ["Licence #"], "paths": ["new#/**"]},
    {"requires_in_commits": [r"PAY#-\d+"]},
    {"requires_change": ["tests/test_{name}.py"], "paths": ["mod#/**"]},
    {"deny_reads": [".env.#", "secrets#/"], "ask_edits": ["db#/schema.sql"]},
    {"deny_commands": ["git push * stable#"], "ask_commands": ["deploy# *"]},
]
_TESTS_BEFORE_DONE = {"requires_tests": True, "paths": ["src/**"]}
_NO_LITERAL_PART = {"forbidden_text": [r"\d{16}"], "forbidden_in_replies": [r"\d{16}"]}
_CODE = "def total(lines):\n    return sum(line.price for line in lines)  # digits, weight\n\n" * 30
_PASSED = "....\n24 passed in 0.31s"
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
        _add_files(each, range(5_000))
        _measure_shell_edit(each, runs, "In a checkout of 5,000 files")
        _add_earlier_turns(each, 200 * 1024**2)
        _add_files(each, range(5_000, 100_000))
        _measure_shell_edit(each, runs, "In a checkout of 100,000 files")
        _measure(each, runs, "Behind a 200 MB transcript, in a checkout of 100,000 files")
        each.write_card("rule-1", "No card numbers.", "", _decision(1, _NO_LITERAL_PART))
        _measure(each, runs, "There, with a regex that has to run on every write and reply")


def _git(each: Rig, *arguments: str) -> None:
    identity = ("-c", "user.name=Bench", "-c", "user.email=bench", "-c", "gc.auto=0")
    subprocess.run(["git", *identity, *arguments], cwd=each.project, env=each.env, check=True)


def _add_files(each: Rig, numbers: range) -> None:
    for number in numbers:
        folder = each.project / "vendor" / str(number // 500)
        folder.mkdir(parents=True, exist_ok=True) if number % 500 == 0 else None
        (folder / f"{number}.py").touch()
    time.sleep(1)  # git reads again each file that is as young as its index
    _git(each, "add", "-A")
    _git(each, "commit", "-qm", "Add files")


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


def _row(each: Rig, role: str, content: object) -> str:
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    row = {"type": role, "message": {"content": content}, "cwd": str(each.project)}
    return json.dumps({**row, "timestamp": now}) + "\n"


def _call(each: Rig, call: Json, name: str) -> str:
    use = {"type": "tool_use", "id": name, "name": call["tool_name"], "input": call["tool_input"]}
    return _row(each, "assistant", [use])


def _result(each: Rig, name: str, output: str) -> str:
    return _row(each, "user", [{"type": "tool_result", "tool_use_id": name, "content": output}])


class _Turn:
    """A turn in a new session, recorded as it goes. Each hook's cost is kept under a label."""

    def __init__(self, each: Rig, costs: dict[str, list[Cost]]) -> None:
        self._each, self._costs, self._path = each, costs, each.root / "session.jsonl"
        self._session = {"session_id": uuid.uuid4().hex, "transcript_path": str(self._path)}
        self._record(_row(each, "user", "Add the totals."))

    def step(self, label: str, call: Json, changes: str = "", output: str = "ok") -> None:
        """Without a label the hook is left out, as its cost is known already."""
        self._record(_call(self._each, call, name := uuid.uuid4().hex))
        if label:
            self._hook(label, "PreToolUse", **call, tool_use_id=name)
        if changes:
            (path := self._each.project / changes).parent.mkdir(exist_ok=True)
            path.write_text(f"{_CODE}# {name}\n")
        self._record(_result(self._each, name, output))

    def stop(self, label: str) -> None:
        self._record(_row(self._each, "assistant", [{"type": "text", "text": _REPLY}]))
        self._hook(label, "Stop", last_assistant_message=_REPLY)

    def _record(self, rows: str) -> None:
        with self._path.open("a") as file:
            file.write(rows)

    def _hook(self, label: str, event: str, **fields: object) -> None:
        (self._each.vault / ".epitype" / "swept").touch()
        cost = self._each.hook(event, **self._session, **fields)
        if cost.stdout:
            raise SystemExit(f"The {label} hook was not silent: {cost.stdout!r}")
        self._costs[label].append(cost)
        self._costs["floor"].append(self._each.measure(FLOOR))


def _shell(command: str) -> Json:
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def _write(each: Rig, rel: str) -> Json:
    arguments = {"file_path": str(each.project / rel), "content": _CODE}
    return {"tool_name": "Write", "tool_input": arguments}


def _add_earlier_turns(each: Rig, size: int) -> None:
    step = _call(each, _shell("cat totals.py"), "a") + _result(each, "a", _CODE * 10)
    turn = _row(each, "user", "Show the totals.") + step * 10
    with (each.root / "session.jsonl").open("a") as file:
        file.writelines([turn] * (size // len(turn)))


def _measure(each: Rig, runs: int, title: str) -> None:
    change, tests = _write(each, "src/totals.py"), _shell("git status --short && pytest -q | tail")
    costs: dict[str, list[Cost]] = defaultdict(list)
    for _ in range(runs + 1):
        _Turn(each, costs).stop("stop")
        _Turn(each, costs).step("write", _write(each, "scripts/totals.py"))
        turn = _Turn(each, costs)
        for is_first in (True, False, False, False, False):
            turn.step("write that owes a run" if is_first else "", change, "src/totals.py")
            turn.step("shell" if is_first else "", tests, output=_PASSED)
        turn.stop("stop after those tests")
    _print(title, costs)


def _measure_shell_edit(each: Rig, runs: int, title: str) -> None:
    edit = _shell("grep -rl total src | xargs sed -i s/total/sum/")
    costs: dict[str, list[Cost]] = defaultdict(list)
    for _ in range(runs + 1):
        turn = _Turn(each, costs)
        turn.step("shell edit", edit, "src/totals.py")
        turn.step("tests after it", _shell("pytest -q | tail"), output=_PASSED)
        turn.stop("stop after both")
        turn = _Turn(each, costs)
        turn.step("shell edit", edit, "src/totals.py")
        turn.step("", _shell("pytest -q | tail"), output=_PASSED)
        turn.stop("stop that has to ask git")
    _print(title, costs)


def _print(title: str, costs: dict[str, list[Cost]]) -> None:
    """The first round only warmed the caches."""
    floor = median(cost.cpu for cost in costs.pop("floor"))
    print(f"\n{title}. Floor {floor * 1000:.1f} ms.", flush=True)
    for label, (_, *rest) in costs.items():
        cpu, wall = median(cost.cpu for cost in rest), median(cost.wall for cost in rest)
        print(
            f"{label:26}{cpu * 1000:7.1f} ms{cpu / floor:7.2f}x{wall:7.2f} s of wall time",
            flush=True,
        )
