"""Whose summary is whose, where one output is that of a whole script."""

from __future__ import annotations

from epitype.hosts.steps import FAILED, Command
from epitype.runners import naming, output
from epitype.runners.known import Worker
from epitype.runners.output import Sighting
from epitype.runners.summaries import CASE, ONCE, TOOL, Summary
from epitype.shell import programs
from epitype.shell.effects import Run

_MOST_RUNS = 200
_LOGS = (".log", ".out", ".output", ".txt")
_SUM_UP_ON_STDOUT = ("pytest", "go", "rspec", "dotnet")
_KEEP_THE_END = ("tail", "tee", "cat")


def shows_tests(step: Command, run: Run) -> bool:
    return any(each.summary.printed != TOOL for each in sightings_of(step, run))


def sightings_of(step: Command, run: Run) -> list[Sighting]:
    """The summaries that `run` printed. One that could as well be another's is left out."""
    text, company = _section(output.plain(step.output), run)
    tool = Worker(run)
    found = output.sightings(text, tool.name if _prints_its_own(run) else "")
    if not found or len(company) > _MOST_RUNS or any(map(_shows_old_log, company)):
        return []
    own: list[Sighting] = []
    for summary in dict.fromkeys(each.summary for each in found):
        alike = [each for each in found if each.summary is summary]
        if summary.printed == TOOL:
            own += _of_tool(run, company, alike)
        else:
            own += _of_runner(step, run, _printers(summary, company), alike)
    return sorted(own, key=lambda each: each.start)


def filters_of(run: Run) -> list[Run]:
    """The commands that its output is piped through."""
    chain = [run]
    for each in run.whole_script:
        if each.command.piped_from is chain[-1].command:
            chain.append(each)
    return chain[1:]


def _prints_its_own(run: Run) -> bool:
    tool = Worker(run)
    return tool.is_runner and output.is_known(tool.name)


def _section(text: str, run: Run) -> tuple[str, list[Run]]:
    """The output and the commands between the headings that the script echoes around `run`."""
    everyone = run.whole_script
    if not all(_prints_in_place(each) for each in everyone if naming.names_tests(each)):
        return text, everyone
    text, at = f"\n{text}", everyone.index(run)
    start, end, first, last = 0, len(text), 0, len(everyone)
    for index, each in enumerate(everyone[:_MOST_RUNS]):
        heading = f"\n{output.plain(each.printed())}" if each.program == "echo" else "\n"
        if heading != "\n" and text.count(heading) == 1 and text.find(heading) >= start:
            if index > at:
                end, last = text.find(heading) + 1, index
                break
            start, first = text.find(heading) + len(heading), index
    return text[start:end], everyone[first:last]


def _prints_in_place(run: Run) -> bool:
    """A log may be shown under any heading, and some hosts put the error stream last."""
    is_joined = "2>&1" in run.text or Worker(run).name in _SUM_UP_ON_STDOUT
    return is_joined and not run.command.outputs


def _shows_old_log(run: Run) -> bool:
    if run.program in ("gh", "docker", "kubectl"):
        return bool({"logs", "--log", "--log-failed"}.intersection(run.arguments))
    if not run.command.call.is_a(programs.TEXT) or run.program in ("echo", "printf", "tee"):
        return False
    logs = [run.path(word) for word in run.operands if word.endswith(_LOGS) and "$" not in word]
    written = {path for each in run.whole_script for path in each.outputs()} if logs else set()
    return any(log not in written and "requirements" not in log for log in logs)


def _printers(summary: Summary, company: list[Run]) -> list[Run]:
    """The commands that may have printed it. Those that are called tests come before the rest."""
    able = [
        each
        for each in company
        if naming.may_test(each)
        and (not _prints_its_own(each) or Worker(each).name in summary.programs)
    ]
    return [each for each in able if naming.names_tests(each) or naming.is_umbrella(each)] or able


def _of_runner(
    step: Command, run: Run, printers: list[Run], alike: list[Sighting]
) -> list[Sighting]:
    named = [each for each in printers if naming.names_tests(each)]
    printed = alike[0].summary.printed
    if printed == ONCE and len(alike) == len(named):
        printers = named  # `npm run check` beside them was not tests after all
    if run not in printers or len(printers) == 1:
        return alike if run in printers else []
    filters = [each.program for printer in printers for each in filters_of(printer)]
    is_in_order = printed == ONCE or all(name in _KEEP_THE_END for name in filters)
    # In `pytest a && pytest b`, the first failure is the last summary.
    is_cut_short = step.outcome == FAILED and alike[-1].is_failure and printed == ONCE
    is_cut_short = is_cut_short and not filters and "truncated" not in step.output
    if printed == CASE or not is_in_order or any(each.command.outputs for each in printers):
        return []
    if len(alike) == len(printers) or (is_cut_short and len(alike) < len(printers)):
        return alike[printers.index(run) :][:1]
    return []


def _of_tool(run: Run, company: list[Run], alike: list[Sighting]) -> list[Sighting]:
    users = [each for each in company if Worker(each).name in alike[0].summary.programs]
    if run not in users or len(users) == 1:
        return alike if run in users else []

    def named_in(sighting: Sighting) -> list[Run]:
        words = {word.strip('"`[]') for word in sighting.text.split()}
        return [each for each in users if words.intersection(each.operands) - {"run"}]

    return [each for each in alike if named_in(each) == [run]]
