"""When a required step is due: after the last change that a rule is about, or at its command."""

from __future__ import annotations

from epitype.base.startup import Iterator, Sequence
from epitype.checks.check import KEPT
from epitype.gates.hearing import Hearing
from epitype.gates.verdict import Verdict
from epitype.hosts.steps import FAILED, INTERRUPTED, TurnEnd
from epitype.turns.actions import Action, Due, FileChanged, Ran
from epitype.turns.doubts import CannotKnow

_EARLIER_TURNS = 20


def judge(case: Hearing, end: TurnEnd) -> list[Verdict]:
    world = case.world
    try:
        if not _causes(case, world.actions()):
            return []
        found = list(_judged(case, end, world.actions(), []))
        if not (found and all(each.result == KEPT for each in found)):
            found = list(_judged(case, end, *_looked_at_closely(case)))
        return case.unless_put_off(found, end)
    except CannotKnow as doubt:
        return [case.unknown(doubt, end)]


def _looked_at_closely(case: Hearing) -> tuple[list[Action], list[Action]]:
    """The turn and, under `when_command`, those before it, without what git ignores. It costs."""
    world = case.world
    count = _EARLIER_TURNS if case.rule.entries("when_command") else 0
    turns = [turn for _, turn in zip(range(count), world.earlier_turns(), strict=False)]
    now, earlier = world.actions(), world.actions_of(s for t in reversed(turns) for s in t)
    idle = world.ignored([each for each in earlier + now if isinstance(each, FileChanged)])
    return [each for each in now if each not in idle], [e for e in earlier if e not in idle]


def _judged(
    case: Hearing, end: TurnEnd, now: Sequence[Action], earlier: Sequence[Action]
) -> Iterator[Verdict]:
    for cause in _causes(case, now):
        if due := _due_after(case, cause, now, earlier, end.reply):
            seen = case.evidence(lambda check, value: check.judge_due(value, due, case.world))
            yield from case.verdicts(seen, cause.step, getattr(cause, "rel", ""))


def _causes(case: Hearing, actions: Sequence[Action]) -> list[Action]:
    """The last in each work tree."""
    last: dict[str, Action] = {}
    for each in reversed(actions):
        if each.checkout not in last and _is_cause(case, each):
            last[each.checkout] = each
    return list(last.values())


def _due_after(
    case: Hearing, cause: Action, now: Sequence[Action], earlier: Sequence[Action], reply: str
) -> Due | None:
    """A step that paid for one `when_command` cannot pay for the next, but a run still counts."""
    earlier, now = ([a for a in each if _is_in(a, cause.checkout)] for each in (earlier, now))
    paid = max((at for at, each in enumerate(earlier) if _is_cause(case, each)), default=0)
    whole, position = [*earlier, *now], len(earlier) + now.index(cause)
    changes = [at for at in range(position + 1) if _is_change(case, whole[at])]
    changed = [each.rel for each in whole[paid:] if isinstance(each, FileChanged)]
    if max(changes, default=-1) < paid and (changed or case.rule.paths):
        return None  # the command concerned only files that the rule is not about
    ran = [each for each in whole[max(changes, default=0) :] if isinstance(each, Ran)]
    named = f"ran `{cause.run.name}`" if isinstance(cause, Ran) else f"changed {cause.rel}"
    own = (whole[at] for at in changes if at >= paid)
    concerned = list(dict.fromkeys(each.rel for each in own if isinstance(each, FileChanged)))
    return Due(named, cause.checkout, changed, concerned, ran, reply)


def _is_in(action: Action, checkout: str) -> bool:
    """A command in a folder that only the shell can name may have run anywhere."""
    if action.checkout == checkout or not isinstance(action, Ran):
        return action.checkout == checkout
    run = action.run
    return not run.is_cwd_known or (not action.is_in_project and run.may_reach(checkout))


def _is_cause(case: Hearing, action: Action) -> bool:
    if not (patterns := case.rule.entries("when_command")):
        return _is_change(case, action)
    if not (isinstance(action, Ran) and any(map(action.run.matches, patterns))):
        return False
    if action.step.outcome in (FAILED, INTERRUPTED) and not action.run.succeeded(False):
        return False
    is_ours = action.is_in_project or not case.book.is_local(case.rule)
    return is_ours and case.applies(action.step, action.checkout)


def _is_change(case: Hearing, action: Action) -> bool:
    return (
        isinstance(action, FileChanged)
        and case.applies(action.step, action.checkout, action.rel)
        and (bool(case.rule.paths) or case.check.is_due_after(case.value, action.rel))
    )
