import difflib
import json
import random

import pytest

from epitype.hosts import history, patch
from epitype.hosts.claude import slug
from support.world import DATA


def test_slug():
    assert slug("/a/My.app_v2 記憶") == "-a-My-app-v2---"
    assert slug("/😀") == "---"


def test_only_what_a_person_typed_is_a_human_turn():
    claude = history.open_any(str(DATA / "payloads/claude-code/transcript.jsonl"))
    said = [turn.text[:24] for turn in claude.words()]
    assert said[0] == "first: clean the build f"
    assert said[-3:] == ["third: run it", "also use tabs", "in the background"]
    assert len(said) == 7
    codex = history.open_any(str(DATA / "payloads/codex/rollout.jsonl"))
    assert (codex.host.name, [turn.text for turn in codex.words()]) == (
        "codex",
        ["Remember: 用繁體中文回答", "Thanks."],
    )


def test_a_codex_subagents_task_is_no_human_turn(tmp_path):
    text = (DATA / "payloads/codex/rollout.jsonl").read_text("utf-8")
    first, _, rest = text.partition("\n")
    meta = json.loads(first)
    meta["payload"]["thread_source"] = "subagent"
    (tmp_path / "r.jsonl").write_text(f"{json.dumps(meta)}\n{rest}", "utf-8")
    assert list(history.open_any(str(tmp_path / "r.jsonl")).words()) == []


def test_a_patch_gives_the_file_that_it_was_made_from(tmp_path):
    rng = random.Random(5)
    for _ in range(200):
        before = [
            f"line {number} {rng.choice(['', '+', '@@', '***', '記'])}".strip()
            for number in range(rng.randint(1, 30))
        ]
        after = [
            line
            for old in before
            for line in rng.choices([[old], [], [old, "  new"]], [8, 1, 1])[0]
        ]
        hunks = [
            "@@" if line.startswith("@@") else line
            for line in list(difflib.unified_diff(before, after, lineterm=""))[2:]
        ]
        (tmp_path / "f.txt").write_bytes(
            "".join(line + rng.choice(["\n", "\r\n"]) for line in before).encode()
        )
        (edit,) = patch.read(
            "\n".join(["*** Begin Patch", "*** Update File: f.txt", *hunks, "*** End Patch"]),
            str(tmp_path),
        )
        assert edit.resolve()[1].splitlines() == after
        assert set(edit.added.splitlines()) <= {"  new"}


def test_the_patch_reader_survives_anything(tmp_path):
    rng = random.Random(6)
    lines = [
        "*** Add File: a",
        "*** Update File: b",
        "*** Delete File: c",
        "*** Move to: d",
        "@@ x",
        "+y",
        "-z",
        " w",
        "",
        "***",
        "?",
    ]
    (tmp_path / "b").write_text("x\nz\nw\n")
    for _ in range(500):
        for edit in patch.read("\n".join(rng.choices(lines, k=8)), str(tmp_path)):
            assert (edit.resolve()[1] is None) == (edit.operation == "delete")


@pytest.mark.parametrize("host", ["claude-code", "codex"])
def test_every_recorded_payload_is_handled(orders, host):
    handled = 0
    for path in sorted((DATA / "payloads" / host).glob("*.json")):
        payload = json.loads(path.read_text("utf-8"))
        event = payload.get("hook_event_name") if isinstance(payload, dict) else None
        if event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PreCompact", "Stop"):
            handled += 1
            assert orders.hook(event, host.split("-")[0], stdin=path.read_bytes()).refusal == ""
    assert handled > 15
    assert not (orders.home / ".epitype/outages.jsonl").exists()
