"""Every field of a rule, checks and conditions alike, and how they go together."""

from __future__ import annotations

from epitype import checks, conditions
from epitype.base.jsonio import Json
from epitype.base.startup import Any, Iterator, Mapping
from epitype.base.text import clip
from epitype.fields.field import Field
from epitype.fields.lists import ListField
from epitype.fields.texts import Texts
from epitype.rules.model import Rule
from epitype.turns.moments import DUE

NAMES = (*checks.MOMENTS, *conditions.NAMES)
_ALL_NEEDED = ("requires_run", "requires_read", "requires_text", "requires_in_commits")
Values = dict[str, Any]  # by the name of their field


def get(name: str) -> Field[Any]:
    return checks.get(name) if name in checks.MOMENTS else conditions.get(name)


def every() -> list[Field[Any]]:
    return list(map(get, NAMES))


def value_in(rule: Rule, name: str) -> Any:
    return rule.value(name) or get(name).unset


def loosens(old: Rule, new: Rule) -> bool:
    """Whether a field of `new` lets something through that `old` stops."""
    names = {*old.checks, *old.conditions, *new.checks, *new.conditions}
    return any(get(name).loosens(value_in(old, name), value_in(new, name)) for name in names)


def sorted_out(values: Values) -> Values:
    """Each entry under the field in which it can fire."""
    lists = [field for field in every() if isinstance(field, ListField)]
    homes: Values = {}
    for name, value in values.items():
        if not isinstance(get(name), ListField):
            homes[name] = value
            continue
        for entry in value:
            home = next((each.name for each in lists if each.takes_over(name, entry)), name)
            homes.setdefault(home, []).append(entry)
    return homes


def idle_conditions(values: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each condition that has a say in none of these checks, and a clause that says so."""
    enforced = [name for name in checks.MOMENTS if values.get(name) and name != "aliases"]
    for name in filter(values.get, conditions.NAMES if enforced else ()):
        if not any(limits(name, check) for check in enforced):
            yield name, f"`{name}` has no effect on {' or '.join(f'`{c}`' for c in enforced)}"


def as_json(rule: Rule) -> Json:
    """All that a rule names, as a person would say it."""
    return {name: get(name).as_json(value_in(rule, name)) for name in NAMES}


def in_words(rule: Rule, with_regexes: bool = False) -> list[str]:
    """What each of a rule's checks stops, wherever it is in force."""
    return list(filter(None, (phrase(rule, name, None, with_regexes) for name in rule.checks)))


def phrase(rule: Rule, name: str, value: object = None, with_regexes: bool = False) -> str:
    """What one check stops, with its conditions; "" if nothing. `value` is a part of its own."""
    check = checks.get(name)
    if check.needs_owner and not rule.is_owners:
        return ""
    what = check.describe(_spoken(name, value or rule.value(name), with_regexes))
    limited = {
        each: conditions.get(each).describe(_spoken(each, entries))
        for each, entries in rule.conditions.items()
        if limits(each, name)
    }
    if DUE in checks.MOMENTS[name]:
        act = "finishing a change" if DUE in rule.moments(name) else "writing a file"
        if commands := rule.entries("when_command"):
            act = f"running {_spoken('when_command', commands)}"
            act += " after a change" if rule.paths or rule.except_paths else ""
        places = (limited.pop(each, "") for each in ("paths", "except_paths"))
        what = " ".join(filter(None, (act, *places, what)))
    return ", ".join([what, *filter(None, limited.values())])


def _spoken(name: str, value: object, with_regexes: bool = False) -> str:
    """Nobody says a regex aloud; `why` shows it."""
    labels = get(name).labels(value)
    is_text = isinstance(get(name), Texts) and not with_regexes
    plain = [clip(each, 60) for each in labels if not (is_text and _is_unreadable(each))]
    if len(plain) < len(labels):
        plain.append(f"{'other ' if plain else ''}text that the rule describes")
    *others, last = plain or [""]
    return (
        f"{', '.join(others)} {'and' if name in _ALL_NEEDED else 'or'} {last}" if others else last
    )


def _is_unreadable(label: str) -> bool:
    return "(?" in label or label.count("\\") > 2


def named(name: str, value: object) -> str:
    return ", ".join(clip(label, 60) for label in get(name).labels(value or get(name).unset))


def limits(condition: str, check: str) -> bool:
    return not set(conditions.get(condition).limits).isdisjoint(checks.MOMENTS[check])
