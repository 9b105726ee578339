import subprocess
import sys

import pytest

from epitype.hosts import steps
from epitype.runners.results import FAILED, NOT_RUN, PASSED, RUNNING, UNKNOWN, result_of
from epitype.shell import effects
from support.world import REPO

BAD, GOOD = "1 failed, 1 passed in 0.03s\n", "2 passed in 0.01s\n"
GO_BAD, GO_GOOD = "FAIL\tx/a\t0.1s\n", "ok  \tx/b\t0.1s\n"
NO_DOCTESTS = "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out\n"
OK, NOT_OK = steps.DONE, steps.FAILED


@pytest.mark.parametrize(
    ("script", "outcome", "output", "wanted"),
    [
        ("pytest", OK, GOOD, [PASSED]),
        ("pytest", OK, BAD, [PASSED]),
        ("pytest", NOT_OK, "", [FAILED]),
        ("pytest 2>&1 | tail -20", OK, BAD, [FAILED]),
        ("set -o pipefail; pytest | tail", NOT_OK, "", [FAILED]),
        ("pytest && ruff check .", NOT_OK, BAD, [FAILED]),
        ("pytest; git status", OK, BAD, [FAILED]),
        ("pytest || true", OK, BAD, [FAILED]),
        ("pytest > run.log; cat run.log", OK, BAD, [FAILED]),
        ('pytest > run.log; echo "exit $?"', OK, "exit 1", [FAILED]),
        ('pytest | wc -l; echo "rc=${PIPESTATUS[0]}"', OK, "9\nrc=0", [PASSED]),
        ('pytest | grep x; echo "exit $?"', OK, "exit 1", [UNKNOWN]),
        ("pytest && git push", NOT_OK, GOOD + "! [rejected]", [PASSED]),
        ("pytest >/dev/null && git push", NOT_OK, "! [rejected]", [UNKNOWN]),
        ("pytest | grep FAILED", NOT_OK, "", [UNKNOWN]),
        ("ruff check . && pytest", NOT_OK, "Found 1 error.", [NOT_RUN]),
        ("pytest --version", OK, "pytest 9.0", [NOT_RUN]),
        ("cargo test --no-run", OK, "", [NOT_RUN]),
        ("make -n test", OK, "", [NOT_RUN]),
        ("pytest", steps.REFUSED, "", [NOT_RUN]),
        ("pytest", steps.RUNNING, "", [RUNNING]),
        ("pytest", steps.INTERRUPTED, "..F", [NOT_RUN]),
        ("pytest; sleep 999", steps.INTERRUPTED, BAD, [FAILED]),
        ("go test ./...", steps.INTERRUPTED, GO_GOOD, [NOT_RUN]),
        ("pytest 2>&1 | tail", OK, "bash: line 1: pytest: command not found", [NOT_RUN]),
        ("python -m pytest", NOT_OK, "/usr/bin/python: No module named pytest", [NOT_RUN]),
        ("npm test 2>&1 | tail", OK, "sh: 1: vitest: not found", [NOT_RUN]),
        ("npm test", NOT_OK, 'npm error Missing script: "test"', [NOT_RUN]),
        ("cd web && npm test", NOT_OK, "bash: cd: web: No such file or directory", [NOT_RUN]),
        ("cd web && pytest | tail", NOT_OK, "cd:1: no such file or directory: web", [NOT_RUN]),
        ("cargo test zzz", OK, NO_DOCTESTS, [NOT_RUN]),
        ("cargo test | tail -2", OK, NO_DOCTESTS, [UNKNOWN]),
        ("go test ./... | tail", OK, GO_BAD + GO_GOOD, [FAILED]),
        # Several suites, and other programs' words
        ("pytest a | tail; pytest b | tail", OK, BAD + GOOD, [FAILED, PASSED]),
        ("git stash; pytest; git stash pop; pytest", OK, BAD + GOOD, [FAILED, PASSED]),
        ("pytest a && pytest b && pytest c", NOT_OK, GOOD + BAD, [PASSED, FAILED, NOT_RUN]),
        ("pytest a | grep fail; pytest b | grep fail", OK, BAD, [UNKNOWN, UNKNOWN]),
        ("pytest a | grep f; echo B; pytest b | grep f", OK, f"B\n{BAD}", [UNKNOWN, FAILED]),
        ("go test ./a | grep x; go test ./b | grep x", OK, GO_GOOD + GO_BAD, [UNKNOWN, UNKNOWN]),
        ("go test ./... | tail; pytest | tail", OK, GO_GOOD + BAD, [PASSED, FAILED]),
        ("npm run lint | tail; npm test | tail", OK, " 1 fail", [UNKNOWN, FAILED]),
        ("make lint | tail; make test | tail", OK, "make: *** [lint] Error 1", [FAILED, UNKNOWN]),
        ("cat old.log; pytest | grep x", OK, BAD, [UNKNOWN]),
        ("gh run view --log-failed; pytest | grep x", OK, BAD, [UNKNOWN]),
        ("pytest -s | tail", OK, BAD + GOOD, [UNKNOWN]),
    ],
)
def test_how_each_run_ended(script, outcome, output, wanted):
    step = steps.Command(script, "/p", output)
    step.outcome = outcome
    runs = effects.runs(script, "/p")
    chosen = [run for run in runs if run.program in ("pytest", "go", "cargo", "make", "npm")]
    assert [result_of(step, run) for run in chosen] == wanted


def test_a_plain_pass_imports_nothing_slow():
    code = f"""
import sys
sys.path.insert(0, {str(REPO / "src")!r})
from epitype.hosts import steps
from epitype.runners import project, results, tests
from epitype.shell import effects
step = steps.Command("pytest", "/p", {GOOD!r})
step.outcome = steps.DONE
[run] = effects.runs(step.text, step.cwd)
project.test_command({str(REPO)!r})
print(tests.is_test_run(step, run, {{}}.get), results.result_of(step, run))
print(*{{"re", "typing", "dataclasses", "tomllib"}} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["True", PASSED], done.stderr
