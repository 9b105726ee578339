"""What every command that writes a rule card shares."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from contextlib import suppress

from epitype.base import dates, files, git, launch, secret_scan
from epitype.base.errors import EpitypeError
from epitype.base.text import one_line
from epitype.lint import vault_lint
from epitype.rules import cache, fallback, precedence
from epitype.rules.from_card import rule_of
from epitype.rules.model import Rule
from epitype.rules.rulebook import Kind, Rulebook
from epitype.search import index
from epitype.vault import edit, moved, vaults
from epitype.vault.card import ENDED_MARK, Card
from epitype.vault.locations import VAULT_FOLDER
from epitype.vault.vaults import Scope, Vault

MAX_TEXT_CHARS = 2_000


def check_texts(**texts: str) -> None:
    for name, text in texts.items():
        if not one_line(text):
            raise EpitypeError(f"The {name} is empty. Give it some text.")
        if len(text) > MAX_TEXT_CHARS:
            raise EpitypeError(f"The {name} is over {MAX_TEXT_CHARS:,} characters. Shorten it.")
        if kind := secret_scan.find_secret(text):
            raise EpitypeError(
                f"The {name} holds what looks like a secret ({kind}). Leave that out."
            )


def from_root(scope: Scope, globs: list[str]) -> list[str]:
    """Globs start at the checkout's root, so an absolute one is cut down to that."""
    return [files.relative_to(glob, scope.project.checkout) or glob for glob in globs]


def unmatched_paths(scope: Scope, globs: Sequence[str]) -> list[str]:
    """A note for each glob whose first folder does not exist."""
    root = scope.project.checkout
    tops = {
        glob: glob.replace("\\", "/").lstrip("/").partition("/")[0] for glob in globs if "/" in glob
    }
    return [
        f"`{glob}` matches nothing yet. Paths start at {root}."
        for glob, top in tops.items()
        if set(top).isdisjoint("*?[{") and not os.path.exists(os.path.join(root, top))
    ]


def active(scope: Scope, vault: Vault, kind: type[Kind], key: str) -> list[Kind]:
    """The cards of this key that still say `active`, even if expired or dated ahead."""
    group = [
        rule
        for rule in cache.rules_in(cache.load(vault))
        if isinstance(rule, kind) and rule.key == key and scope.admits(vault, rule.project)
    ]
    fallback.restore(scope, group)
    replaced = precedence.replaced_by(group, time.time())
    return [
        rule
        for rule in group
        if rule.status == "active" and not rule.unverified and rule.rel not in replaced
    ]


def project_field(scope: Scope, vault: Vault) -> str:
    return scope.project.root if vault is scope.project_vault else ""


def new_path(vault: Vault, folder: str, name: str) -> str:
    path = os.path.join(vault.path, folder)
    prefix = f"{folder}/" if os.path.isdir(path) and not os.path.islink(path) else ""
    return prefix + edit.unique_file_name(name)


def read_back(vault: Vault, rel: str, kind: type[Kind]) -> Kind:
    rule = rule_of(Card.read(vault.path, rel))
    assert isinstance(rule, kind)
    return rule


def publish(scope: Scope, vault: Vault) -> None:
    """Make a new card searchable at once. If this fails, the next hook does it."""
    with suppress(OSError, EpitypeError):
        if vault is scope.project_vault:
            vaults.remember(scope)
            moved.note(scope)
        index.keep_up(cache.load(vault, thorough=False))


def mark_superseded(vault: Vault, old: Rule, successor: str) -> None:
    # Two clones that replace one card must edit it identically, or git could not merge them.
    # The successor's `supersedes` keeps the chain.
    successor_field = None if vault.is_shared or vault.comes_with_git else successor
    end(vault, old, {"status": "superseded", "superseded_by": successor_field})


def end(vault: Vault, rule: Rule, values: edit.Values) -> None:
    card = Card.read(vault.path, rule.rel)
    if (
        vault.role == vaults.PROJECT
        and card.has("recorded_at")
        and vault_lint.is_listed_whole(vault.path)
    ):
        values = {**values, "description": ENDED_MARK + card.description}
    vault.update(rule.rel, {"shared_as": None, **values})


def end_fallbacks(scope: Scope, key: str) -> None:
    """The person has ended the team's rule, so what they shared of it never governs again."""
    for vault, rule in _fallbacks(scope, key):
        with vault.lock():
            end(vault, rule, {})


def move_fallbacks(scope: Scope, replaced: Sequence[Rule], new: Card) -> None:
    """A rule that changes before its sharing is committed falls back on its new version."""
    for old in replaced:
        kept = [each for each in _fallbacks(scope, old.key) if each[1].shared_as == old.rel]
        in_head = f"HEAD:{VAULT_FOLDER}/{old.rel}"
        if not kept or git.answer(scope.project.checkout, "cat-file", "-t", in_head) == "blob":
            continue
        for vault, rule in kept:
            values: edit.Values = {
                **{name: of.value for name, of in new.frontmatter.fields.items()},
                "status": "retired",
                "shared_at": dates.local_stamp(),
                "shared_as": new.rel,
                "supersedes": None,
                "project": rule.project,
            }
            with vault.lock():
                rel = new_path(vault, "decisions", rule.key)
                vault.write(rel, edit.render(values, new.body).encode())
                end(vault, rule, {})


def _fallbacks(scope: Scope, key: str) -> list[tuple[Vault, Rule]]:
    return [
        (vault, rule)
        for vault in scope.vaults
        if not vault.comes_with_git
        for rule in cache.rules_in(cache.load(vault))
        if rule.shared_as and rule.key == key and scope.admits(vault, rule.project)
    ]


def unknown_key(scope: Scope, key: str) -> EpitypeError:
    import difflib

    keys = {rule.key for rule in Rulebook.load(scope).decisions.values()}
    close = difflib.get_close_matches(key, keys, n=1)
    hint = (
        f"Did you mean `{close[0]}`?"
        if close
        else f"List them with: {launch.command(scope.config, 'status')}"
    )
    return EpitypeError(f"No active rule here has the key `{key}`. {hint}")
