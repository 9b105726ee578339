"""`data/sessions` holds excerpts of what the real hosts wrote."""

import json
import random

import pytest

from epitype import hosts
from epitype.hosts import history
from epitype.hosts.steps import (
    DONE,
    FAILED,
    INTERRUPTED,
    REFUSED,
    RUNNING,
    UNKNOWN,
    Read,
    Words,
    Write,
)
from support.world import DATA

SESSIONS = DATA / "sessions"
(CODE_MODE,) = SESSIONS.glob("codex/rollout-2026-12-25-0*.jsonl")
CODE_MODE_TURN = [
    ("read AGENTS.md", DONE),
    ("tidy up", DONE),
    ("exit 3", FAILED),
    ("write a.txt", DONE),
    ("sleep 30", INTERRUPTED),
    ("sleep 1; echo one", DONE),
    ("sleep 1; echo two", DONE),  # the subagent's
    ("Done.", DONE),
]


def event(host, path, **fields):
    return hosts.get(host).event("stop", {"transcript_path": str(path), **fields})


def told(step):
    if isinstance(step, (Read, Write)):
        verb = "read" if isinstance(step, Read) else "write"
        return f"{verb} {step.path.replace(chr(92), '/').rpartition('/')[2]}", step.outcome
    return step.text, step.outcome


def turns(host, path, **fields):
    return [list(map(told, turn)) for turn in history.turns(event(host, path, **fields))]


def rows_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def saved(tmp_path, rows):
    (tmp_path / "s.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return tmp_path / "s.jsonl"


def test_a_claude_turn_has_every_outcome_and_its_subagents_work():
    assert turns("claude", SESSIONS / "claude/tools.jsonl") == [
        [
            ("read @notes.md first", DONE),
            ("read notes.md", DONE),
            ("read CLAUDE.md", DONE),
            ("read guide.md", DONE),
            ("exit 3", FAILED),
            ("echo denied", REFUSED),
            ("write a.txt", DONE),
            ("read SKILL.md", DONE),
            ("read CLAUDE.md", DONE),
            ("echo child", DONE),
            ("sleep 0.2; exit 4", FAILED),
            ("sleep 1; echo last-one", DONE),
            ("Done.", DONE),
        ]
    ]


def test_what_has_not_ended_is_running_or_unknown(tmp_path):
    rows = rows_of(SESSIONS / "claude/tools.jsonl")
    cut = next(n for n, row in enumerate(rows) if "echo last-one" in json.dumps(row))
    path = saved(tmp_path, rows[: cut + 1])
    path.write_text(path.read_text() + json.dumps(rows[cut + 1])[:50])
    assert turns("claude", path)[0][-2:] == [
        ("sleep 0.2; exit 4", RUNNING),
        ("sleep 1; echo last-one", UNKNOWN),
    ]


def test_only_a_prompt_starts_a_claude_turn():
    found = turns("claude", DATA / "payloads/claude-code/transcript.jsonl")
    assert [len(turn) for turn in found] == [5, 4, 3, 2, 2, 5]
    assert found[1][2] == ("also use tabs", DONE)


def test_the_reason_for_declining_and_a_free_answer_are_the_owners():
    assert turns("claude", SESSIONS / "claude/declined.jsonl")[1][3:7] == [
        ("touch x", REFUSED),
        ("use the script instead", DONE),
        ("Which store?\n- Postgres: As now\n- Redis: Faster", DONE),
        ("keep it in files", DONE),
    ]


def test_a_rewound_turn_does_not_count():
    newest, oldest = turns("claude", SESSIONS / "claude/rewound.jsonl")
    assert newest == [("again", DONE), ("Third.", DONE)]
    assert oldest[-3:] == [("Move orders.", REFUSED), ("plan it smaller", DONE), ("Done.", DONE)]
    assert history.last_abandoned(event("claude", SESSIONS / "claude/rewound.jsonl"))
    assert not history.last_abandoned(event("claude", SESSIONS / "claude/declined.jsonl"))


def test_a_codex_command_counts_once_where_it_began():
    (turn,) = turns("codex", SESSIONS / "codex/rollout-direct.jsonl")
    assert turn[1:12] == [
        ("$work tidy up", DONE),
        ("read SKILL.md", DONE),
        ("cat guide.md", DONE),
        ("exit 3", FAILED),
        ("echo denied", REFUSED),
        ("write g2.md", DONE),
        ("write nope.md", FAILED),
        ("write h.txt", DONE),
        ("sleep 1; exit 4", FAILED),
        ("sleep 2", DONE),
        ("sleep 30", INTERRUPTED),
    ]


def test_a_codex_command_that_outlives_its_call_is_running(tmp_path):
    rows = rows_of(SESSIONS / "codex/rollout-direct.jsonl")[:-1]
    assert ("sleep 30", RUNNING) in turns("codex", saved(tmp_path, rows))[0]


def test_code_mode_and_subagents_count_also_for_a_subagents_event():
    assert turns("codex", CODE_MODE) == [CODE_MODE_TURN]
    child = {"session_id": CODE_MODE.stem[-36:], "agent_id": "child"}
    path = CODE_MODE.with_name("rollout-2026-12-25-child.jsonl")
    assert turns("codex", path, **child) == [CODE_MODE_TURN]


def test_a_turn_that_codex_rolled_back_does_not_count(tmp_path):
    undo = {"type": "event_msg", "payload": {"type": "thread_rolled_back", "num_turns": 1}}
    path = saved(tmp_path, [*rows_of(DATA / "payloads/codex/rollout.jsonl"), undo])
    assert [turn[-1] for turn in turns("codex", path)] == [("完成。", DONE)]


def test_pi_tells_a_blocked_command_from_a_failed_one():
    assert turns("pi", SESSIONS / "pi/tools.jsonl") == [
        [
            ("tidy up", DONE),
            ("read SKILL.md", DONE),
            ("read guide.md", DONE),
            ("exit 3", FAILED),
            ("echo denied", REFUSED),
            ("write a.txt", DONE),
            ("write a.txt", FAILED),
            ("Done.", DONE),
        ]
    ]


def test_pi_follows_its_tree_and_steering_starts_no_turn(tmp_path):
    rows = rows_of(SESSIONS / "pi/tools.jsonl")
    first_result = next(row["id"] for row in rows if "toolResult" in json.dumps(row))
    for name, parent, role in [("left", first_result, "user"), ("ok", "left", "assistant")]:
        message = {"role": role, "content": name}
        rows.append({"type": "message", "id": name, "parentId": parent, "message": message})
    (turn,) = turns("pi", saved(tmp_path, rows))
    assert [text for text, _ in turn][2:] == ["read guide.md", "left", "ok"]


def test_a_huge_row_hides_no_outcome_and_no_word(tmp_path):
    rows = rows_of(SESSIONS / "claude/declined.jsonl")
    for row in rows:
        if row["type"] == "user" and ("origin" in row or "userFeedback" in row):
            row["image"] = "A" * 4_400_000
    path = saved(tmp_path, rows)
    assert turns("claude", path) == turns("claude", SESSIONS / "claude/declined.jsonl")
    assert next(history.open_any(str(path)).words()).text == "/work\ntidy up"


@pytest.mark.parametrize(
    ("host", "path", "text", "found"),
    [
        ("claude", "claude/tools.jsonl", "notes.md", [("read notes.md", DONE)]),
        ("claude", "claude/tools.jsonl", "child", [("echo child", DONE)]),
        ("claude", "claude/tools.jsonl", "denied", [("echo denied", REFUSED)]),
        ("codex", "codex/rollout-direct.jsonl", "guide.md", [("cat guide.md", DONE)]),
        ("pi", "pi/tools.jsonl", "guide.md", [("read guide.md", DONE)]),
    ],
)
def test_reads_and_commands_are_found_by_a_name(host, path, text, found):
    assert list(map(told, history.reads_and_commands(event(host, SESSIONS / path), text))) == found


@pytest.mark.parametrize("host", hosts.NAMES)
def test_a_record_that_cannot_be_read_is_an_error(host, tmp_path):
    for path in ("", tmp_path, saved(tmp_path, [{"type": "other"}])):
        with pytest.raises(OSError, match="is not a"):
            turns(host, path)


def test_both_directions_give_the_same_words_at_the_same_offsets(tmp_path):
    chance = random.Random(1)
    for _ in range(30):
        texts = ["x" * chance.choice([1, 4000, 4096, 20_000]) for _ in range(chance.randint(1, 9))]
        rows = [{"type": "user", "cwd": "/p", "message": {"content": text}} for text in texts]
        transcript = history.open_any(str(saved(tmp_path, rows)))
        backwards = [(step.text, step.offset) for (step,) in transcript.turns()]
        assert backwards[::-1] == [(step.text, step.offset) for step in transcript.words()]
        assert len(backwards) == len(texts)


def test_a_field_of_the_wrong_type_breaks_no_reader(tmp_path):
    chance = random.Random(2)

    def spoiled(value):
        if chance.random() < 0.03:
            return chance.choice([None, 7, "x", [], [None], {}])
        if isinstance(value, dict):
            return {key: spoiled(each) for key, each in value.items()}
        return [spoiled(each) for each in value] if isinstance(value, list) else value

    for path in sorted(SESSIONS.glob("*/*.jsonl")) * 10:
        first, *rest = rows_of(path)
        transcript = history.open_any(str(saved(tmp_path, [first, *map(spoiled, rest)])))
        steps = [*transcript.steps(), *(s for turn in history.turns_of(transcript) for s in turn)]
        assert all(isinstance(step.text, str) for step in steps if isinstance(step, Words))
