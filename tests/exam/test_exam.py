import json
import subprocess
import sys
from collections import Counter

import pytest

from epitype.cli.main import main
from epitype.exam import corpus
from epitype.gates import at_writes, judge
from epitype.rules import schema
from support.world import REPO, VIOLATION, fake_token, put

QUESTION = {"id": "mine", "category": "stop", "input": VIOLATION, "expect": {"decision": "block"}}


def test_the_corpus_is_large_distinct_and_covers_every_category():
    questions = corpus.load(str(REPO / "exam/corpus"))
    assert (
        len({json.dumps([each.input, each.cards, each.files, each.steps]) for each in questions})
        == len(questions)
        >= 300
    )
    assert set(Counter(each.category for each in questions)) == set(corpus.EXPECTATIONS)


def test_the_corpus_has_every_kind_of_rule():
    cards = "".join(
        text for q in corpus.load(str(REPO / "exam/corpus")) for text in q.cards.values()
    )
    assert [field for field in schema.NAMES if f"\n{field}:" not in cards] == []


def test_the_shipped_corpus_passes(bare):
    bare.program = [sys.executable, str(REPO / "exam/exam_runner.py")]
    assert "FAIL" not in bare.run("--strict")


@pytest.mark.parametrize(
    ("module", "name", "failing"),
    [(judge, "_at_reply", "stop-proposal"), (at_writes, "judge", "gate-import")],
)
def test_the_exam_fails_when_a_gate_is_broken(module, name, failing, monkeypatch, capsys):
    assert main(["exam", "--strict", "--dry-run"]) == 0
    monkeypatch.setattr(module, name, lambda *_: [])
    assert main(["exam", "--strict", "--dry-run"]) == 1
    assert f"FAIL {failing}" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_questions_about_your_own_rules(orders, encoding):
    text = json.dumps({"Questions": [{**QUESTION, "category": "Stop"}]}, indent=1).replace(
        "\n", "\r\n"
    )
    path = put(orders.root / "mine.json", text.encode(encoding))
    assert orders.run("exam", path, "--vault", orders.vault, "--strict") == "PASS mine\nSCORE 1/1\n"
    assert orders.gate_log() == []


@pytest.mark.parametrize(
    ("questions", "cause"),
    [
        ([], "no questions"),
        ([{**QUESTION, "setup": {"steps": [{"run": "make"}]}}], 'one of "write"'),
        ([{**QUESTION, "setup": {"steps": [{"write": "../a"}]}}], "must be relative"),
        ([QUESTION, QUESTION], "used 2 times"),
        ([{**QUESTION, "expect": {"desicion": "block"}}], '"expect" takes'),
        (
            [{**QUESTION, "setup": {"vault_cards": [{"path": "../x.md", "content": ""}]}}],
            "must be relative",
        ),
    ],
)
def test_an_unusable_corpus_exits_2(bare, questions, cause):
    assert cause in bare.run(
        "exam", put(bare.root / "q.json", json.dumps({"questions": questions})), code=2
    )


def test_the_privacy_lint(bare):
    def lint(checkout):
        return subprocess.run(
            [sys.executable, REPO / "tests/privacy_lint.py", checkout],
            capture_output=True,
            text=True,
        )

    put(
        bare.project / "a.txt",
        "\n".join([fake_token(), "/home" + "/someone/x", "someone@" + "mail.org"]),
    )
    assert lint(bare.project).returncode == 0
    bare.git("add", ".")
    done = lint(bare.project)
    assert (done.returncode, [line[:8] for line in done.stdout.splitlines()]) == (
        1,
        ["a.txt:1:", "a.txt:2:", "a.txt:3:"],
    )
