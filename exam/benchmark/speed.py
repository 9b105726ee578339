"""CPU time of whole hook processes, beside the floor and the published package."""

import json
import os
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmark.filler import Filler
from benchmark.rig import Cost, Rig, percentile, rig
from benchmark.scale import episode_request

FLOOR = [sys.executable, "-I", "-S", "-c", "import json, sqlite3"]
DECISIONS = 200

_CODE = "".join(
    f"def total_{n}(lines):\n    return sum(line.price for line in lines)\n\n" for n in range(30)
)
_PASTED = Filler().paragraph(1_200)
_REPLY = (
    "I added the totals and a test for each. The suite passes, and nothing else changed.\n\n" * 8
)


def _calls(each: Rig, description: str) -> dict[str, tuple[str, dict[str, Any], str | None]]:
    """Event, payload, and what our output must hold; None where it must be empty."""
    target = str(each.project / "totals.py")
    words = " ".join(description.split()[2:9])

    def write(text: str) -> dict[str, Any]:
        return {"tool_name": "Write", "tool_input": {"file_path": target, "content": text}}

    return {
        "prompt": (
            "UserPromptSubmit",
            {"prompt": f"Can you look at how {words} is handled?"},
            "Card: ",
        ),
        "long prompt": (
            "UserPromptSubmit",
            {"prompt": f"{description} {_PASTED}"[:1_200]},
            "Card: ",
        ),
        "write": ("PreToolUse", write(_CODE), None),
        "stop": ("Stop", {"last_assistant_message": _REPLY}, None),
        "session start": ("SessionStart", {"source": "startup"}, "Decision"),
        "refused write": ("PreToolUse", write(_CODE + "import Rejected7x\n"), "deny"),
        "blocked reply": (
            "Stop",
            {"last_assistant_message": _REPLY + "I'll use Rejected7x next."},
            "block",
        ),
    }


def _switch_everything_on(ours: Rig, filler: Filler) -> None:
    ours.command("install")
    ours.command("decide", "style", "Tabs are never used.", "--global")
    ours.command(
        "scar",
        "reset",
        "--incident",
        "Data was lost.",
        "--advice",
        "Dump first.",
        "--input",
        "make reset-db",
    )
    page = "---\nname: profile\ndescription: The owner.\n---\n- [stated] Works on billing.\n"
    (ours.root / ".epitype-vault" / "profile.md").write_text(page)
    ours.command("mcp", "--host", "claude", stdin=json.dumps(episode_request(filler, 0, 50)) + "\n")
    ours.command("search", "build")
    ours.command("dream", ours.root / ".epitype-vault")  # so that none starts while we measure


def run(sizes: list[int], runs: int, published: Path | None) -> None:
    for size in sizes:
        with ExitStack() as stack:
            rigs = {"ours": stack.enter_context(rig())}
            if published and size <= 10_000:
                rigs["published"] = stack.enter_context(rig([str(published / "bin" / "epitype")]))
                rigs["published"].env["EPITYPE_DREAM_MODE"] = "off"
            builds = {}
            for name, each in rigs.items():
                descriptions = Filler().fill(each, size, DECISIONS)
                builds[name] = each.command("search", "build", each.vault).cpu
                _switch_everything_on(each, Filler()) if name == "ours" else each.command("install")
            print(
                f"\n{size:,} cards and {DECISIONS} decisions. Full index build: "
                + ", ".join(f"{n} {s:.1f} s" for n, s in builds.items())
            )
            floor = _steady_state(rigs, descriptions, runs)
            _first_hooks(rigs["ours"], descriptions, floor)


def _steady_state(rigs: dict[str, Rig], descriptions: list[str], runs: int) -> float:
    """The runs are interleaved, so that a busy moment hits every column alike."""
    costs: dict[tuple[str, str], list[Cost]] = defaultdict(list)
    floors = []
    for number in range(-1, runs):  # the first round warms the caches
        for name, each in rigs.items():
            (rigs["ours"].vault / ".epitype" / "swept").touch()  # the sweep is measured apart
            for label, (event, fields, expected) in _calls(
                each, descriptions[number % len(descriptions)]
            ).items():
                cost = each.hook(event, **fields)
                if name == "ours" and not (
                    expected in cost.stdout if expected else not cost.stdout
                ):
                    raise SystemExit(f"The {label} hook gave the wrong answer: {cost.stdout!r}")
                costs[name, label] += [cost] * (number >= 0)
            floors.append(each.measure(FLOOR).cpu)
    floor = median(floors)
    print(
        f"Floor {floor * 1000:.1f} "
        f"ms.\n{'':15}{'median':>9}{'x floor':>9}{'p95':>9}{'MB':>5}{'published':>11}{'ahead':>7}"
    )
    for label in _calls(rigs["ours"], ""):
        ours = [cost.cpu for cost in costs["ours", label]]
        peak = max(cost.megabytes for cost in costs["ours", label])
        line = (
            f"{label:15}{median(ours) * 1000:6.1f} "
            f"ms{median(ours) / floor:8.2f}x{percentile(ours, 0.95) * 1000:6.1f} ms{peak:5.0f}"
        )
        if theirs := [cost.cpu for cost in costs["published", label]]:
            line += f"{median(theirs) / floor:10.1f}x{median(theirs) / median(ours):6.1f}x"
        print(line)
    return floor


def _first_hooks(ours: Rig, descriptions: list[str], floor: float) -> None:
    def prompt(text: str = descriptions[0]) -> Cost:
        return ours.hook("UserPromptSubmit", prompt=text)

    edited, added, idle = [], [], []
    for _ in range(5):
        with (ours.vault / "choice-3.md").open("a") as card:
            card.write("Edited.\n")
        time.sleep(0.05)
        edited.append(prompt())
    for number in range(3):
        ours.write_card(f"new-{number}", descriptions[number], "")
        time.sleep(0.05)
        added.append(prompt())
    huge = prompt(
        "Why does this fail?\n"
        + "\n".join(descriptions * 600)[: 5 * 1024**2].ljust(5 * 1024**2, "x")
    )
    for _ in range(3):
        os.utime(
            ours.vault / ".epitype" / "swept", (time.time() - 61,) * 2
        )  # as after an idle minute
        idle.append(prompt())
        time.sleep(3)
    for label, costs in (
        ("an edit to a decision", edited),
        ("a new card", added),
        ("an idle minute", idle),
    ):
        cpu = median(cost.cpu for cost in costs)
        print(
            f"First prompt after {label}: {cpu * 1000:.0f} ms, {cpu / floor:.1f}x, "
            f"{max(c.megabytes for c in costs):.0f} MB"
        )
    print(f"A 5 MB prompt: {huge.wall * 1000:.0f} ms on the clock, {huge.megabytes:.0f} MB")
