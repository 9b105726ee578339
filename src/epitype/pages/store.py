"""Reading and changing pages. Every change names the version that it was based on."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.injection_scan import find_injection
from epitype.base.text import storable
from epitype.pages import paths
from epitype.rules import cache
from epitype.search import index
from epitype.vault import edit, summaries
from epitype.vault.card import Card
from epitype.vault.vaults import Vault

NEW = "new"
MAX_PAGE_BYTES = 100 * 1024

_RULE_FIELDS = frozenset(
    """decision_key decided_by current_decision_at owner_quote forbidden enforcement supersedes
    status superseded_by deny_commands waives advice verified provenance""".split()
)


@dataclass(frozen=True)
class Page:
    path: str
    content: str
    version: str
    is_damaged: bool = False

    @property
    def card(self) -> Card:
        return Card("", self.path[1:], self.content)


class Conflict(EpitypeError):
    """The page is not at the expected version. `current` is None if it does not exist."""

    def __init__(self, path: str, current: Page | None) -> None:
        retry = (
            "Merge with `content` and retry with `version`"
            if current
            else f'Use if_version "{NEW}"'
        )
        super().__init__(
            f"Version conflict: {path} {'has changed' if current else 'does not exist'}. {retry}."
        )
        self.current = current


class Pages:
    """The pages of the governance vault, as one host writes them."""

    def __init__(self, vault: Vault, host: str) -> None:
        self.vault = vault
        self.host = host

    def read(self, path: str) -> Page | None:
        path = self._checked(path)
        try:
            data = files.read_bytes(self.vault.path + path)
        except FileNotFoundError:
            return None
        text = files.decode(data)[0].removeprefix("\ufeff")
        version = hashlib.sha256(data).hexdigest()[:12]
        return Page(path, storable(text), version, is_damaged=storable(text) != text)

    def inscribe(self, path: str, content: str, version: str) -> Page:
        return self._change(path, version, lambda _: content, may_create=True)

    def revise(self, path: str, old: str, new: str, version: str) -> Page:
        def replaced(content: str) -> str:
            wanted = old.replace("\r\n", "\n")
            first = content.find(wanted) if wanted else -1
            if first < 0:
                raise EpitypeError(
                    "old_str is not in the page. Copy it exactly from memory_recall."
                )
            if content.find(wanted, first + 1) >= 0:
                count = max(2, content.count(wanted))
                raise EpitypeError(
                    f"old_str matches {count} places. Add text around it until it matches one."
                )
            return content.replace(wanted, new)

        return self._change(path, version, replaced)

    def extend(self, path: str, addition: str, version: str) -> Page:
        def extended(content: str) -> str:
            return content + ("\n" if content and not content.endswith("\n") else "") + addition

        return self._change(path, version, extended, may_create=True)

    def forget(self, path: str, version: str) -> str:
        path = self._checked(path)
        self.vault.create()
        with self.vault.lock(), self.vault.lock("index"):
            self._at_version(path, version, may_create=False)
            self.vault.purge(index.FILE_NAME)  # SQLite keeps deleted words in its free pages
            summaries.remove(self.vault)
            os.unlink(self.vault.path + path)
        self._reindex()
        return path

    def _checked(self, path: str) -> str:
        page = paths.normal(path)
        if page is None:
            raise EpitypeError(
                f"{path[:100]!r} is not a page. Use /profile.md, /preferences.md, or NAME.md "
                "directly under /topics/, /areas/ or /people/."
            )
        file = self.vault.path + page
        if os.path.islink(file) or (
            page not in paths.SINGLE_PAGES and os.path.islink(os.path.dirname(file))
        ):
            raise EpitypeError(f"{page} is reached through a symlink, which pages do not follow.")
        return page

    def _at_version(self, path: str, version: str, may_create: bool) -> Page | None:
        current = self.read(path)
        if version != (current.version if current else NEW) or not (current or may_create):
            raise Conflict(path, current)
        if current and current.card.kind in ("decision", "scar"):
            raise EpitypeError(
                f"{path} is a {current.card.kind} card, which page tools do not change."
            )
        return current

    def _change(
        self, path: str, version: str, change: Callable[[str], str], may_create: bool = False
    ) -> Page:
        path = self._checked(path)
        self.vault.create()
        with self.vault.lock():
            current = self._at_version(path, version, may_create)
            if current and current.is_damaged:
                raise EpitypeError(
                    f"{path} is not UTF-8, and a change could garble it. "
                    "Ask the user to save it as UTF-8."
                )
            before = current.content if current else ""
            content = storable(change(before.replace("\r\n", "\n"))).replace("\r\n", "\n")
            _check_size(content.encode(), before)
            self._validate(Page(path, content, ""))
            sources = [*(current.card.items("sources") if current else []), self.host]
            content = edit.set_fields(
                edit.make_strict(content), {"sources": list(dict.fromkeys(sources))}
            )
            content = content if content.endswith("\n") else content + "\n"

            def unchanged_outside() -> None:  # an editor does not take our lock
                self._at_version(path, version, may_create)

            data = (content.replace("\n", "\r\n") if "\r\n" in before else content).encode()
            _check_size(data, before)  # as stored, with what was added above
            self.vault.write(path[1:], data, unchanged_outside)
        self._reindex()
        return Page(path, data.decode(), hashlib.sha256(data).hexdigest()[:12])

    def _validate(self, page: Page) -> None:
        if kind := find_injection(page.content):
            raise EpitypeError(
                f"The page holds an injected instruction ({kind}). Store facts only."
            )
        card = page.card
        if reserved := sorted(_RULE_FIELDS & card.frontmatter.fields.keys()):
            raise EpitypeError(
                f"A page cannot have the decision field `{reserved[0]}`. Use record_decision."
            )
        needs_aliases = page.path.startswith(("/areas/", "/people/"))
        for key in ("name", "description", *(["aliases"] if needs_aliases else [])):
            if not (card.has(key) if key == "aliases" else card.get(key)):
                raise EpitypeError(
                    f"The page needs `{key}` in its frontmatter, between two lines of ---."
                )
        for line, code, _ in card.frontmatter.problems:
            if code != "loose-quotes":
                raise EpitypeError(
                    f"Line {line + 1} of the frontmatter has a problem ({code}). "
                    "Write `key: value`, each key once."
                )
        for other in paths.existing(self.vault.path):
            rival = Card.read_if_any(self.vault.path, other[1:]) if other != page.path else None
            if rival and rival.name.casefold() == card.name.casefold():
                raise EpitypeError(
                    f"The name {card.name!r} belongs to {other}. "
                    "Change that page, or choose another name."
                )

    def _reindex(self) -> None:
        with suppress(OSError, EpitypeError):  # the next search catches up
            index.keep_up(cache.load(self.vault, thorough=False))


def _check_size(data: bytes, before: str) -> None:
    """A page that is over the limit already may still be changed, as long as it does not grow."""
    if len(data) > max(MAX_PAGE_BYTES, len(before.encode())):
        raise EpitypeError(
            f"A page may hold {MAX_PAGE_BYTES // 1024} KiB, with its `sources` line. "
            "Split it by subject."
        )
