"""A slow regex costs one input, and no other rule."""

import pytest

from epitype.base import deadline, regex
from support.world import IMPORT, decision_card, put

HEX = f'const key = "{"9f" * 9_000}";\nreadSync (0); Sync(\n'
SYNC = "fs.readFileSync(name);\n"


@pytest.fixture(params=[True, False], ids=["with an alarm", "without"])
def slow(inside, monkeypatch, request):
    if request.param and not deadline.HAS_ALARM:
        pytest.skip("POSIX only: alarms")
    monkeypatch.setattr(deadline, "HAS_ALARM", request.param)
    monkeypatch.setattr(regex, "_MOST_SECONDS", 0.2)
    inside.run("decide", "async", "No blocking calls.", "--forbid-regex", r"\w+Sync\(")
    return inside


def test_only_the_slow_input_is_skipped(slow):
    assert "mongoose" in slow.write("a.js", HEX + IMPORT).refusal
    assert "readFileSync" in slow.write("a.js", SYNC).refusal
    assert "FAIL slow-pattern: async" in slow.run("doctor", "--dry-run", code=1)
    assert "async" in slow.start().notice
    slow.run("decide", "async", "None block.", "--allow", r"\w+Sync\(", "--forbid", "readFileSync")
    slow.run("doctor", "--dry-run")


def test_check_names_what_it_could_not_judge(slow):
    key = put(slow.project / "key.js", HEX)
    assert "key.js: not judged: the pattern" in slow.run("check", code=1)
    put(slow.project / "main.js", SYNC)
    report = slow.json("check", code=1)
    assert [row["file"] for row in report["violations"] + report["unjudged"]] == [
        "main.js",
        "key.js",
    ]
    key.unlink()
    put(slow.project / "main.js", "await read(name);\n")
    slow.run("check")


def test_many_slow_patterns_leave_time_for_the_sound_ones(world):
    for number in range(12):
        fields = {"decision_key": f"a{number}", "forbidden": f"['(a+)+$|x{number}y']"}
        put(world.vault / f"a{number}.md", decision_card(**fields))
    put(world.vault / "z.md", decision_card(forbidden=r"['mongo+se\b']"))
    assert "orders-db" in world.write("a.js", "a" * 60 + "!\n" + IMPORT).refusal


def test_the_worker_finds_what_the_alarm_finds(monkeypatch):
    text = "naïve 資料庫 \ud800 readSync( writeSync("
    expected = regex.spans(r"\w+Sync\(|資料", text)
    monkeypatch.setattr(deadline, "HAS_ALARM", False)
    assert regex.spans(r"\w+Sync\(|資料", text) == expected
    assert len(expected) == 3
