"""A change to a rule in plain words, for the person who is to confirm it."""

from __future__ import annotations

from epitype.base import dates, launch
from epitype.base.text import clip
from epitype.rules import schema
from epitype.rules.model import Rule
from epitype.vault import vaults
from epitype.vault.vaults import Scope, Vault


def of_recording(old: Rule | None, new: Rule, where: str) -> str:
    """`old` is the owner's version that would be replaced, if any."""
    before, after = (
        schema.in_words(each, with_regexes=True) if each else [] for each in (old, new)
    )
    if old is None:
        said = [f"Make {new.key} your rule{where}: {_quoted(new)}."]
    elif old.text == new.text:
        said = [f"Change {new.key}{where}, {_quoted(new)}."]
    else:
        said = [f"Change {new.key}{where} from {_quoted(old)} to {_quoted(new)}."]
    if gone := [each for each in before if each not in after]:
        said.append(f"Until now it stops {'; '.join(gone)}.")
    verb = "only warn about" if new.warns else "stop"
    said.append(f"It will {verb} {'; '.join(after)}." if after else "It will stop nothing.")
    if new.ends:
        said.append(f"It ends on {dates.minute_of(new.ends)}.")
    return " ".join(said)


def of_retiring(rule: Rule, where: str) -> str:
    return f"Retire {rule.key} for good{where}: {_quoted(rule)}."


def of_sharing(rule: Rule, quote: str) -> str:
    words = f' It will publish your words "{quote}".' if quote not in ("", rule.text) else ""
    return f"Share {rule.key} with the team: {_quoted(rule)}.{words}"


def of_waiving(rule: Rule, duration: str, paths: list[str]) -> str:
    only = f", in {', '.join(paths)}" if paths else ""
    return f"Waive {rule.key} for {duration}{only}: {_quoted(rule)}."


def place_of(vault: Vault) -> str:
    """Said only of a rule that reaches further than this person in this project."""
    if vault.role == vaults.GOVERNANCE:
        return ", in every project"
    return ", for the team" if vault.is_shared else ""


def by_hand(scope: Scope, *arguments: str) -> str:
    return (
        f"The owner can also run, in their own terminal: {launch.command(scope.config, *arguments)}"
    )


def _quoted(rule: Rule) -> str:
    return f'"{clip(rule.text, 400).rstrip(".。")}"'
