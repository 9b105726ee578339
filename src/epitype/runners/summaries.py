"""What each runner prints about how it ended. tests/runners/samples.txt has a sample of each line.

A pattern is a regex for whole lines, after colour codes, blank lines, a workspace's prefix and
extra spaces are gone. `<n>` is a number above zero. `failed` is tried first, then `empty`.
"""

from __future__ import annotations

ONCE = "once"  # one for each run
EACH = "each"  # one for each package, module or binary
CASE = "case"  # one for each failing test: all that `head` or `grep` may leave
TOOL = "tool"  # a build tool's word on its task, which need not be tests


class Summary:
    """`cues` are texts of which every match holds one, so that few patterns are ever compiled."""

    def __init__(
        self,
        programs: str,
        printed: str,
        cues: tuple[str, ...],
        failed: tuple[str, ...],
        passed: tuple[str, ...] = (),
        empty: tuple[str, ...] = (),
    ) -> None:
        self.programs = programs.split()
        self.printed = printed
        self.cues = cues
        self.failed, self.passed, self.empty = failed, passed, empty


# An exit status of 0 is doubted only where the output holds one of these.
CUES_OF_NO_TESTS = (
    *("no tests", "No test", "ok. 0 passed", "Ran 0 tests", " 0 passing"),
    *("\n0 examples", "\n0 runs", "tests 0\n", " skipped, 0 of ", " skipped ("),
)

_PYTEST_COUNT = r"\d+ (?:subtests )?[a-z]+"
_PYTEST_END = rf"(?:, {_PYTEST_COUNT})* in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?"
_UNITTEST = r"(?:Ran \d+ tests? in [\d.]+s\n)"
_CARGO_COUNTS = r"\d+ failed; \d+ ignored; .*"
_MINITEST = r"<n> (?:runs|tests), \d+ assertions, "
_EXUNIT = r"(?:\d+ (?:doctests?|propert(?:y|ies)|features?|tests?), )+"
_EXUNIT_END = r"(?:, \d+ (?:excluded|skipped|invalid))*(?: \(\d+ excluded\))?"
_SUREFIRE_END = r", Skipped: \d+(?:, Flakes: \d+)?"
# Translated into the user's language, so only its shape is known. The failures come first.
_VSTEST = r"[^!:\n]+! ?[-–] [^:\n]+: {}(?:, [^:\n]+: \d+){{3}}, .*"
_XCTEST = r"Executed <n> tests?, with (?:\d+ tests? skipped and )?"
_SWIFT = r"(?:\S )?Test run with <n> tests? (?:in \d+ suites? )?"

SUMMARIES = {
    "pytest": Summary(
        "pytest",
        ONCE,
        ("passed", "failed", "error", "no tests ran", "deselected", "conftest"),
        failed=(
            rf"(?:=+ )?(?:{_PYTEST_COUNT}, )*<n> (?:failed|errors?){_PYTEST_END}",
            r"ImportError while loading conftest '.*",
        ),
        passed=(rf"(?:=+ )?<n> passed{_PYTEST_END}",),
        empty=(
            rf"(?:=+ )?(?:no tests ran|\d+ deselected){_PYTEST_END}",
            r"(?:pytest|__main__\.py|python -m pytest): error: unrecognized arguments: .*",
        ),
    ),
    "pytest case": Summary("pytest", CASE, ("FAILED ",), failed=(r"FAILED \S+\.py::\S.*",)),
    "unittest": Summary(
        "unittest manage.py django-admin nose2",
        ONCE,
        ("Ran ", "FAILED ("),
        failed=(rf"{_UNITTEST}?FAILED \((?:failures|errors|unexpected successes)=\d+.*\)",),
        passed=(rf"{_UNITTEST}OK(?: \(.*\))?",),
        empty=(r"Ran 0 tests in [\d.]+s",),
    ),
    "jest": Summary(
        "jest react-scripts",
        ONCE,
        (" total", "No tests found"),
        failed=(
            r"Test Suites: <n> failed, .*total(?:\nTests: .*)?",
            r"Tests: <n> failed, .*\d+ total",
        ),
        passed=(r"Tests: (?:\d+ (?:skipped|todo), )*<n> passed, \d+ total",),
        empty=(r"No tests found, exiting with code \d", r"Tests: \d+ skipped, \d+ total"),
    ),
    "vitest": Summary(
        "vitest",
        ONCE,
        ("Tests ", "Test Files ", "No test files"),
        failed=(
            r"Test Files <n> failed.* \(\d+\)(?:\nTests .*)?",
            r"Tests <n> failed.* \(\d+\)",
            r"Tests .*\nErrors <n> errors?",
        ),
        passed=(r"Tests <n> passed.* \(\d+\)",),
        empty=(r"No test files found, exiting with code \d", r"Tests \d+ skipped \(\d+\)"),
    ),
    "mocha": Summary(
        "mocha",
        ONCE,
        (" passing (",),
        failed=(r"\d+ passing \(\d+m?s?\)\n(?:\d+ pending\n)?<n> failing",),
        passed=(r"<n> passing \(\d+m?s?\)",),
        empty=(r"0 passing \(\d+m?s?\)",),
    ),
    "jasmine": Summary(
        "jasmine",
        ONCE,
        (" spec",),
        failed=(r"\d+ specs?, <n> failures?(?:, \d+ pending specs?)?",),
        passed=(r"<n> specs?, 0 failures(?:, \d+ pending specs?)?",),
    ),
    "ava": Summary(
        "ava",
        ONCE,
        ("─\n",),
        failed=(r"─\n<n> tests? failed",),
        passed=(r"─\n<n> tests? passed",),
    ),
    "node": Summary(
        "node tsx",
        ONCE,
        ("# fail ", "ℹ fail "),
        failed=(r"[#ℹ] fail <n>", r"[#ℹ] fail 0\n[#ℹ] cancelled <n>"),
        passed=(r"[#ℹ] fail 0",),
        empty=(r"[#ℹ] tests 0\n.*\n.*\n[#ℹ] fail 0",),
    ),
    "bun": Summary(
        "bun",
        ONCE,
        (" fail", " expect() calls", "did not match any test"),
        failed=(
            r"<n> fail(?:\n\d+ errors?)?",
            r"(?:0 fail\n)?<n> errors?\n\d+ expect\(\) calls",
        ),
        passed=(r"0 fail",),
        empty=(r"The following filters did not match any test files.*",),
    ),
    "bun case": Summary("bun", CASE, ("(fail) ",), failed=(r"\(fail\) .* \[[\d.]+ms\]",)),
    "deno": Summary(
        "deno",
        ONCE,
        (" failed ",),
        failed=(r"FAILED \| \d+ passed.* \| \d+ failed .*",),
        passed=(r"ok \| <n> passed.* \| 0 failed .*",),
    ),
    "playwright": Summary(
        "playwright",
        ONCE,
        (" passed (", " failed\n"),
        failed=(
            r"<n> failed(?:\n.* › .*)+"
            r"(?:\n\d+ (?:flaky|skipped|interrupted|did not run)(?:\n.* › .*)*)*"
            r"(?:\n\d+ passed \([\d.]+m?s?\))?",
        ),
        passed=(r"<n> passed \([\d.]+m?s?\)",),
    ),
    "go": Summary(
        "go gotestsum",
        EACH,
        ("ok ", "FAIL ", "go: "),
        failed=(r"FAIL \S+ (?:[\d.]+s|\[(?:build|setup) failed\])",),
        passed=(r"ok \S+ (?:[\d.]+s|\(cached\))(?: coverage: .*)?",),
        empty=(
            r"ok \S+ \S+ (?:.* )?\[no tests to run\]",
            r"go: cannot find main module.*",
            r'go: warning: "\S+" matched no packages',
        ),
    ),
    "go case": Summary(
        "go gotestsum", CASE, ("FAIL",), failed=(r"--- FAIL: \S+ \([\d.]+s\)", r"ok \S+ .*\nFAIL")
    ),
    "cargo": Summary(
        "cargo",
        EACH,
        ("test result: ", "Usage: cargo test", "targets found in package"),
        failed=(rf"test result: FAILED\. \d+ passed; {_CARGO_COUNTS}",),
        passed=(rf"test result: ok\. <n> passed; {_CARGO_COUNTS}",),
        empty=(
            rf"test result: ok\. 0 passed; {_CARGO_COUNTS}",
            r"error: no library targets found in package .*",
            r"Usage: cargo test \[OPTIONS\] .*",
        ),
    ),
    "cargo case": Summary(
        "cargo",
        CASE,
        ("test failed, to rerun", "... FAILED"),
        failed=(r"error: (?:doc)?test failed, to rerun pass .*", r"test \S+ \.\.\. FAILED"),
    ),
    "nextest": Summary(
        "cargo",
        ONCE,
        ("Summary [",),
        failed=(r"Summary \[.*\] [\d/]+ tests? run: .*, <n> (?:failed|timed out).*",),
        passed=(r"Summary \[.*\] \d+ tests? run: <n> passed.*",),
    ),
    "rspec": Summary(
        "rspec",
        ONCE,
        (" example",),
        failed=(
            r"\d+ examples?, <n> failures?(?:, \d+ .*)?",
            r"\d+ examples?, 0 failures, .*errors? occurred outside of examples",
        ),
        passed=(r"<n> examples?, 0 failures(?:, \d+ pending)?",),
        empty=(r"0 examples, 0 failures",),
    ),
    "minitest": Summary(
        "rails",
        ONCE,
        (" assertions, ",),
        failed=(rf"{_MINITEST}(?:<n> failures, \d+|0 failures, <n>) errors, .*",),
        passed=(rf"{_MINITEST}0 failures, 0 errors, .*",),
        empty=(r"0 runs, 0 assertions, 0 failures, 0 errors, 0 skips",),
    ),
    "phpunit": Summary(
        "phpunit paratest artisan",
        ONCE,
        ("Assertions: ", "OK (", "No tests executed"),
        failed=(r"Tests: \d+, Assertions: \d+, (?:Errors|Failures): <n>.*",),
        passed=(r"OK \(<n> tests?, \d+ assertions?\)", r"OK, but .*\nTests: <n>, Assertions: .*"),
        empty=(r"No tests executed!",),
    ),
    "pest": Summary(
        "pest artisan",
        ONCE,
        (" assertions)",),
        failed=(r"Tests: (?:\d+ \w+, )*<n> failed.* \(\d+ assertions\)",),
        passed=(r"Tests: (?:\d+ \w+, )*<n> passed \(\d+ assertions\)",),
    ),
    "surefire": Summary(
        "mvn",
        EACH,
        ("Tests run: ",),
        failed=(rf"Tests run: \d+, Failures: (?:<n>, Errors: \d+|0, Errors: <n>){_SUREFIRE_END}",),
        passed=(rf"Tests run: <n>, Failures: 0, Errors: 0{_SUREFIRE_END}",),
    ),
    "gradle": Summary(
        "gradle",
        CASE,
        ("There were failing tests", " completed, "),
        failed=(r"\d+ tests? completed, <n> failed.*", r"> There were failing tests\. .*"),
    ),
    "dotnet": Summary(
        "dotnet",
        EACH,
        ("! ", "Test summary: ", "No test matches"),
        failed=(_VSTEST.format("<n>"), r"Test summary: total: \d+, failed: <n>, .*"),
        passed=(_VSTEST.format("0"), r"Test summary: total: <n>, failed: 0, .*"),
        empty=(r"No test matches the given testcase filter .*",),
    ),
    "xctest": Summary(
        "swift xcodebuild",
        EACH,
        ("Executed ",),
        failed=(rf"{_XCTEST}<n> failures? \(\d+ unexpected\) in .*",),
        passed=(rf"{_XCTEST}0 failures \(0 unexpected\) in .*",),
    ),
    "swift testing": Summary(
        "swift xcodebuild",
        EACH,
        ("Test run with ",),
        failed=(rf"{_SWIFT}failed after .*",),
        passed=(rf"{_SWIFT}passed after .*",),
    ),
    "exunit": Summary(
        "mix",
        EACH,
        (" failure",),
        failed=(rf"{_EXUNIT}<n> failures?{_EXUNIT_END}",),
        passed=(rf"{_EXUNIT}0 failures{_EXUNIT_END}",),
    ),
    "ctest": Summary(
        "ctest",
        ONCE,
        ("% tests passed", "No tests were found"),
        failed=(r"\d+% tests passed, <n> tests failed out of \d+",),
        passed=(r"100% tests passed(?:, 0 tests failed)? out of \d+",),
        empty=(r"No tests were found!!!",),
    ),
    "ctest case": Summary("ctest", CASE, ("tests FAILED:",), (r"The following tests FAILED:",)),
    "googletest": Summary(
        "ctest",
        EACH,
        ("[ PASSED ]", "[ FAILED ]"),
        failed=(r"\[ FAILED \] <n> tests?, listed below:",),
        passed=(r"\[ PASSED \] <n> tests?\.",),
    ),
    "prove": Summary(
        "prove",
        ONCE,
        ("Result: ",),
        failed=(r"Files=\d+, Tests=\d+, .*\nResult: FAIL",),
        passed=(r"Files=\d+, Tests=\d+, .*\nResult: PASS",),
    ),
    "make": Summary("make gmake", TOOL, ("make: ***",), (r"g?make: \*\*\* \[.*\] Error \d+",)),
    "node script": Summary(
        "npm pnpm yarn bun turbo",
        TOOL,
        ("exited", "ELIFECYCLE", "Lifecycle script"),
        failed=(
            r'error: script "\S+" exited with code <n>',
            r"\[?ELIFECYCLE\]? (?:Test|Command) failed.*",
            r"npm (?:error|ERR!) Lifecycle script `\S+` failed with error:",
            r"ERROR run failed: command exited \(<n>\)",
        ),
    ),
    "mise": Summary("mise", TOOL, ("ERROR task failed",), (r"ERROR task failed",)),
    "cargo build": Summary(
        "cargo", TOOL, ("could not compile",), (r"error: could not compile `.*",)
    ),
    "dotnet build": Summary(
        "dotnet", TOOL, (": error CS",), (r".*\(\d+,\d+\): error CS\d+: .*proj.*\]",)
    ),
    "maven build": Summary(
        "mvn", TOOL, ("BUILD ",), failed=(r"BUILD FAILURE",), passed=(r"BUILD SUCCESS",)
    ),
    "gradle build": Summary(
        "gradle",
        TOOL,
        ("BUILD ",),
        failed=(r"BUILD FAILED in \d.*",),
        passed=(r"BUILD SUCCESSFUL in \d.*",),
    ),
    "xcodebuild": Summary(
        "xcodebuild",
        TOOL,
        ("** TEST ",),
        failed=(r"\*\* TEST FAILED \*\*",),
        passed=(r"\*\* TEST SUCCEEDED \*\*",),
    ),
}
