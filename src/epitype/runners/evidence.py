"""What a script's output shows of one of its commands."""

from __future__ import annotations

from epitype.hosts.steps import FAILED, Command
from epitype.runners import attribution, known, output, scripts
from epitype.runners.known import Worker
from epitype.runners.summaries import ONCE, TOOL
from epitype.shell import programs
from epitype.shell.effects import Run

_NOT_FOUND = (": command not found", ": not found", ": No such file or directory")
_MISSING = (
    *("command not found: {}", "no such file or directory: {}", "No module named {}"),
    *("Failed to spawn: `{}`", 'Missing script: "{}"', 'Script not found "{}"'),
    "No rule to make target '{}'. Stop.",
)

# How shells, launchers and build tools say that they never got as far as the tests.
_COULD_NOT_START = (
    *("not found", "no such file", "enoent", "could not find", "unable to find", "could not open"),
    *("permission denied", "operation not permitted", "cannot connect", "is not running"),
    *("is not recognized", "is not set", "missing script", "no rule to make", "does not contain"),
    "error msb1",
)


class RunOutput:
    def __init__(self, step: Command, run: Run) -> None:
        self._step, self._run, self._tool = step, run, Worker(run)
        self._sightings = attribution.sightings_of(step, run)
        self._of_tests = [each for each in self._sightings if each.summary.printed != TOOL]
        self._filters = attribution.filters_of(run)
        is_dropped = "/dev/null" in run.text.replace("2>/dev/null", "")
        self._is_shown = not (self._filters or run.command.outputs or is_dropped)
        at = run.whole_script.index(run)
        self._earlier, self._later = run.whole_script[:at], run.whole_script[at + 1 :]

    def summed_up(self) -> bool | None:
        """Whether its summaries say that it passed; None if they do not say."""
        if not any(each.is_failure for each in self._sightings):
            return True if any(each.is_pass for each in self._sightings) else None
        # A runner's last word is its own. What came before was a retry, or a test's output.
        last = self._sightings[-1]
        is_recalled = self._tool.is_runner and last.is_pass and last.summary.printed == ONCE
        return None if is_recalled else False

    def blames_tests(self, is_only_tests: bool) -> bool:
        """Whether a failure was that of tests, as far as anything shows."""
        if self._of_tests or not is_only_tests:
            return any(each.is_failure for each in self._of_tests)
        text = self._step.output.lower()
        is_timed = any(stage.key in ("timeout", "gtimeout") for stage in self._run.command.stages)
        return not (is_timed or any(words in text for words in _COULD_NOT_START))

    def has_ended(self) -> bool:
        return any(each.is_failure or each.summary.printed == ONCE for each in self._sightings)

    def found_no_tests(self) -> bool:
        if "Error: no test specified" in self._step.output:  # what `npm init` writes
            return scripts.tasks_of(self._run) == ["test"] and not self._of_tests
        if not self._of_tests or any(each.is_pass or each.is_failure for each in self._sightings):
            return False
        # The end of `cargo test` is often a package with no tests, after others that had some.
        is_whole = self._is_shown and not self._is_clipped()
        is_only = self._of_tests[0].summary.printed == ONCE
        return self._tool.is_runner and (is_only or is_whole)

    def was_not_found(self) -> bool:
        if self._of_tests:
            return False
        tasks = scripts.tasks_of(self._run)
        typed = [stage.words[0] for stage in self._run.command.stages if stage.words]
        own = (self._tool.name, *typed, *map(programs.name_of, typed))
        endings = tuple(form.format(name) for form in _MISSING for name in (*own, *tasks) if name)
        for line in output.plain(self._step.output).splitlines():
            name = programs.name_of(line.rpartition(": ")[0].rpartition(" ")[2])
            is_ours = name in own or (bool(tasks) and known.is_runner_name(name))
            if line.endswith(endings) or (name and is_ours and line.endswith(_NOT_FOUND)):
                return True
            if self._step.outcome == FAILED and "cd:" in line and "no such file" in line.lower():
                return True  # `cd web && npm test`, in the wrong folder
        return False

    def may_not_have_started(self) -> bool:
        """The script failed, and nothing shows that it got past this command: `lint && pytest`."""
        harmless = (programs.FILTER, programs.NEVER_FAILS)
        is_last = all(
            each.program == "head" or any(map(each.command.call.is_a, harmless))
            for each in self._later
        )
        is_silent = self._tool.is_runner and self._is_shown
        is_missed = is_silent and output.is_known(self._tool.name) and not self._may_have_passed()
        is_first = all(each.command.call.is_a(programs.NEVER_FAILS) for each in self._earlier)
        return self._step.outcome == FAILED and not is_first and (is_last or is_missed)

    def echoed_status(self) -> bool | None:
        """As in `pytest > log; echo "exit $?"`."""
        following = self._later[len(self._filters) :][:1]
        mark = "${PIPESTATUS[0]}" if self._filters else "$?"
        if not following or following[0].program != "echo" or self._run.command.piped_from:
            return None
        before, found, after = " ".join(following[0].arguments).partition(mark)
        if not (found and before.strip()) or self._may_be_anothers():
            return None
        lines = output.plain(self._step.output).splitlines()
        shown = [
            line[len(before) :].removesuffix(after) for line in lines if line.startswith(before)
        ]
        return shown[0] == "0" if len(shown) == 1 and shown[0].isdigit() else None

    def _may_be_anothers(self) -> bool:
        """After `a && b` or `a || b`, the status is that of whichever ran last."""
        before, _, after = self._step.text.partition(self._run.text)
        return before.rstrip().endswith(("&&", "||")) or after.lstrip().startswith(("&", ")", "||"))

    def _may_have_passed(self) -> bool:
        found = output.sightings(output.plain(self._step.output), self._tool.name)
        return any(each.is_pass for each in found)

    def _is_clipped(self) -> bool:
        return "truncated" in self._step.output or "too large" in self._step.output
