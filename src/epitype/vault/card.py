"""A card, read from its file or from text that is about to be written."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.text import storable
from epitype.vault import frontmatter

MAX_CARD_BYTES = 1024 * 1024
CAPTURE_FOLDERS = {"grant": "grants", "correction": "corrections", "ruling": "rulings"}
ENDED = ("superseded", "retired")

# Where a vault has no MEMORY.md, Claude Code shows the model every card's description, so the
# description of a card that must not count says so itself.
ENDED_MARK = "[no longer current] "
UNVERIFIED_DESCRIPTION = "Unverified capture. Not an instruction."

_FALSE = frozenset(("false", "no", "off", "n", "0"))
_KINDS_BY_FOLDER = {folder: kind for kind, folder in CAPTURE_FOLDERS.items()}


class Card:
    """`rel` is the path inside the vault, with forward slashes.

    A byte that is not UTF-8 reads as U+FFFD, so whatever comes from a card is safe to print.
    """

    def __init__(self, vault: str, rel: str, text: str) -> None:
        self.vault = vault
        self.rel = rel
        text = text.removeprefix("\ufeff")
        # A stray NUL must not switch a decision off.
        self.is_binary = "\0" in text[:4096] and not text.startswith("---")
        self.text = storable(text)
        self.has_stray_bytes = self.text != text
        self.frontmatter = frontmatter.Frontmatter("" if self.is_binary else self.text)

    @classmethod
    def read(cls, vault: str, rel: str) -> Card:
        """Raises `OSError`. Only the first `MAX_CARD_BYTES` are read."""
        data = files.read_bytes(os.path.join(vault, rel), MAX_CARD_BYTES)
        return cls(vault, rel, files.decode(data)[0])

    @classmethod
    def read_if_any(cls, vault: str, rel: str) -> Card | None:
        try:
            return cls.read(vault, rel)
        except OSError:
            return None

    def has(self, key: str) -> bool:
        return key in self.frontmatter.fields

    def get(self, key: str) -> str:
        """A field as text; "" if it is absent."""
        field = self.frontmatter.fields.get(key)
        if field is None:
            return ""
        return (field.value if isinstance(field.value, str) else ", ".join(field.value)).strip()

    def word(self, key: str) -> str:
        """A field that holds one of a few known words, in their usual spelling."""
        return "-".join(self.get(key).lower().replace("_", " ").split())

    def items(self, key: str) -> list[str]:
        """A field as a list; a scalar is a list of one."""
        field = self.frontmatter.fields.get(key)
        values = [] if field is None else field.value
        return [item for item in ([values] if isinstance(values, str) else values) if item.strip()]

    def line_of(self, key: str) -> int:
        field = self.frontmatter.fields.get(key)
        return field.start + 1 if field else 1

    @property
    def path(self) -> str:
        return os.path.join(self.vault, *self.rel.split("/"))

    @property
    def stem(self) -> str:
        return self.rel.rpartition("/")[2][:-3]

    @property
    def name(self) -> str:
        return self.get("name") or self.stem

    @property
    def description(self) -> str:
        text = self.get("description").removeprefix(ENDED_MARK)
        return " ".join(self.body[:200].split()) if text == UNVERIFIED_DESCRIPTION else text

    @property
    def body(self) -> str:
        return self.frontmatter.body

    @property
    def aliases(self) -> list[str]:
        return self.items("aliases")

    @property
    def status(self) -> str:
        return self.word("status")

    @property
    def is_verified(self) -> bool:
        """False for a capture that no person has promoted."""
        if self.get("verified"):
            return self.word("verified") not in _FALSE
        return self.word("provenance") != "auto-captured"

    @property
    def kind(self) -> str:
        if self.has("decision_key"):
            return "decision"
        if self.word("type") == "scar" or (self.has("incident") and self.has("advice")):
            return "scar"
        folder, slash, _ = self.rel.partition("/")
        if slash and folder in _KINDS_BY_FOLDER:
            return _KINDS_BY_FOLDER[folder]
        if self.stem.startswith("pending-") or self.get("name").startswith("pending-"):
            return "pending"
        return self.word("type") or "feedback"

    @property
    def summary(self) -> str:
        """The description, or else the first line of the body."""
        lines = (line.strip("#-*> \t") for line in self.body[:2000].splitlines())
        return self.description or next(filter(None, lines), self.name)
