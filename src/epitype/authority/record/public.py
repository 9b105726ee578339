"""What a card in a team's vault may say: who wrote the rule, and nothing of their machine."""

from __future__ import annotations

import re

from epitype.authority import quotes
from epitype.base import git
from epitype.base.errors import EpitypeError
from epitype.base.text import one_line
from epitype.rules.from_card import decision_of
from epitype.vault import edit
from epitype.vault.card import Card
from epitype.vault.vaults import Scope, Vault

_PRIVATE = ("origin", "project")
_PROSE = ("description", "owner_quote", "incident", "advice")


def render(scope: Scope, vault: Vault, values: edit.Values, body: str) -> str:
    """The text of a new card for `vault`."""
    if not vault.is_shared:
        return edit.render(values, body)
    shown = {name: value for name, value in values.items() if name not in _PRIVATE}
    if _is_chatter(values):
        shown["owner_quote"] = values["description"]
    for name, value in shown.items():
        if name in _PROSE and isinstance(value, str):
            shown[name] = _without_local_paths(scope, value)
        elif any(_without_local_paths(scope, text) != text for text in _texts(value)):
            raise EpitypeError(
                f"`{name}` of `{values['name']}` holds a path of this machine, which is not "
                "shared. Write it from the checkout's root."
            )
    return edit.render({**shown, "author": _author(scope)}, _without_local_paths(scope, body))


def _is_chatter(values: edit.Values) -> bool:
    """True for a quote such as "yes please", which accepted the rule and does not state it."""
    rule = decision_of(Card("", "draft.md", edit.render(values, "")))
    return bool(rule and rule.quote and not quotes.states(rule.quote, rule))


def _texts(value: object) -> list[str]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else [str(value)]


def _without_local_paths(scope: Scope, text: str) -> str:
    project = scope.project
    for path, short in ((project.checkout, "."), (project.root, "."), (scope.home.root, "~")):
        text = re.sub(rf"(?<![\w.~]){re.escape(path)}(?![\w-])", short, text)
    return text


def _author(scope: Scope) -> str:
    try:
        return one_line(" ".join(git.lines(scope.project.checkout, "config", "user.name")))
    except EpitypeError:
        return ""  # git has no name for this person
