import re
from pathlib import Path

import pytest

from epitype.hosts import steps
from epitype.runners import output, results
from epitype.runners.summaries import SUMMARIES
from epitype.shell import effects

BLOCKS = Path(__file__).with_name("samples.txt").read_text("utf-8").split("\n@@ ")[1:]
SAMPLES = [(*block.split("\n")[0].split(" | ")[:3], block.partition("\n")[2]) for block in BLOCKS]
VERDICTS = [sample for sample in SAMPLES if sample[1] != results.NOT_RUN]


def result(script, printed):
    step = steps.Command(script, "/p", f"starting\n{printed}")
    step.outcome = steps.DONE
    return results.result_of(step, effects.runs(script, "/p")[0])


@pytest.mark.parametrize(("name", "wanted", "command", "text"), SAMPLES)
def test_a_sample_is_read_as_its_own_runners(name, wanted, command, text):
    assert result(f"{command} || true", text) == wanted
    assert SUMMARIES[name] in [
        each.summary for each in output.sightings(output.plain(f"-\n{text}"))
    ]


@pytest.mark.parametrize(
    "form", ["\x1b[1m\x1b[31m{}\x1b[0m\r", "web:test: {}", "[test:ci] {}", "apps/web test: {}"]
)
def test_colours_and_prefixes_hide_no_summary(form):
    for _, wanted, command, text in VERDICTS:
        dressed = "\n".join(form.format(line) for line in text.split("\n"))
        assert result(f"{command} 2>&1 | tail -9", dressed) == wanted, dressed


def test_every_pattern_has_a_sample():
    for name, summary in SUMMARIES.items():
        texts = [output.plain(text) for each, _, _, text in SAMPLES if each == name]
        for pattern in (*summary.failed, *summary.passed, *summary.empty):
            assert any(re.search(output.regex_of(pattern), text, re.M) for text in texts), pattern


@pytest.mark.parametrize(
    "line",
    [
        "3 failed",
        "Upload: 2 failed, 5 retried",
        "tests/a.py:12: 1 failed in 0.10s",
        '    assert out == "1 failed, 1 passed in 0.03s"',
        "+Tests:       1 failed, 1 passed, 2 total",
        "FAIL block.json: 'files' is a required property",
        "2 passed, 1 xfailed in 0.10s",
    ],
)
def test_other_talk_of_failing_is_no_failure(line):
    assert result("npm test | tail", line) != results.FAILED
