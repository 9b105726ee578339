"""Replaying capture over what was said before Epitype was there. It never promotes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from epitype.adopt import instructions, proposals
from epitype.adopt.instructions import Document
from epitype.adopt.known import Known
from epitype.base import dates, files
from epitype.base.config import Config
from epitype.base.text import clip
from epitype.capture import store
from epitype.capture.classify import Capture, classify
from epitype.capture.store import Origin
from epitype.hosts.transcripts import Transcript
from epitype.rules import pause
from epitype.vault import drafts, scan, vaults
from epitype.vault.card import CAPTURE_FOLDERS, Card
from epitype.vault.vaults import Scope, Vault

PROPOSAL = "proposal"


@dataclass
class Harvest:
    config: Config
    dry_run: bool = False
    drafts_only: bool = False
    limit: int | None = None
    turns: int = 0
    known: int = 0
    found: list[tuple[str, str, str]] = field(default_factory=list)  # project, kind, words
    _scopes: dict[str, Scope] = field(default_factory=dict)
    _digests: dict[str, set[str]] = field(default_factory=dict)

    @property
    def is_full(self) -> bool:
        return self.limit is not None and len(self.found) >= self.limit

    def scope_of(self, folder: str) -> Scope:
        if folder not in self._scopes:
            self._scopes[folder] = Scope(self.config, folder)
        return self._scopes[folder]

    def read_transcripts(
        self, transcripts: list[Transcript], since: float, progress: Callable[[int, int], None]
    ) -> None:
        total, done = sum(files.size_of(each.path) for each in transcripts), 0
        for transcript in transcripts:
            scope = self.scope_of(transcript.cwd)
            pauses = pause.spans(scope)
            for turn in transcript.words():
                progress(done + turn.offset, total)
                moment = dates.parse_or_none(turn.timestamp)
                if self.is_full:
                    return
                is_paused = any(start <= (moment or 0) <= end for start, end in pauses)
                if (moment is None or moment >= since) and not is_paused:
                    self.turns += 1
                    origin = Origin(
                        transcript.host.name,
                        transcript.session_id,
                        f"L{turn.line}",
                        transcript.cwd,
                        moment,
                    )
                    self._take(scope, classify(turn.text), origin)
            done += files.size_of(transcript.path)
            progress(done, total)

    def read_native_cards(self, scope: Scope) -> None:
        """Propose each rule of a feedback card that can be enforced, and is not yet."""
        for card in instructions.feedback_cards(scope):
            self._read_written(scope, "card", card.rel, f"{card.description}\n\n{card.body}")

    def read_documents(self, scope: Scope, folder: str) -> None:
        for card in scan.read_cards(folder):
            self._read_written(scope, "document", card.path, card.text)

    def _read_written(self, scope: Scope, kind: str, name: str, text: str) -> None:
        stated = proposals.read(Document(name, text)).proposals
        known = Known(scope) if stated else None
        for proposal in stated:
            if known and known.news_in(proposal):
                known.add(proposal)
                line = f"L{proposal.asked.more[proposals.SOURCE_LINE]}"
                place = ("native", name) if kind == "card" else (kind, line)
                origin = Origin(kind, *place, scope.project.root)
                self._take(
                    scope, Capture(PROPOSAL, proposal.asked.ruling), origin, source_card=name
                )

    def _take(self, scope: Scope, capture: Capture | None, origin: Origin, **extra: str) -> None:
        if capture is None or self.is_full:
            return
        vault, digest = scope.project_vault, drafts.digest(capture.text)
        if vault.path not in self._digests:
            self._digests[vault.path] = store.known_digests(vault)
        if digest in self._digests[vault.path]:
            self.known += 1
            return
        self._digests[vault.path].add(digest)
        capture = Capture(PROPOSAL, capture.text) if self.drafts_only else capture
        if not self.dry_run:
            store.save(scope, capture, origin, 20.0, **extra)
            vaults.remember(scope)
        self.found.append((scope.project.root, capture.kind, clip(capture.text, 100)))


def reevaluate(vault: Vault) -> Iterator[tuple[Card, str]]:
    """Unverified captures that today's rules would treat otherwise, and where each belongs."""
    for card in drafts.cards(vault):
        if card.is_verified or card.get("source_card"):
            continue
        name, capture = card.rel.rpartition("/")[2], classify(drafts.words_of(card))
        if capture is None:
            yield card, f"{drafts.DROPPED}/{name}"
        elif capture.kind not in CAPTURE_FOLDERS and not card.rel.startswith(drafts.PENDING):
            day = card.get("captured_at")[:10].replace("-", "")
            yield card, f"{drafts.PENDING}/{day if day.isdigit() else 'undated'}/{name}"


def misrouted(config: Config, vault: Vault) -> Iterator[tuple[Card, Scope]]:
    """Captures in `vault` that were said in a project with another vault."""
    for card in drafts.every(vault):
        # `cwd` follows `cd`, so the recorded project counts first.
        folder = card.get("project") or card.get("cwd")
        if os.path.isabs(folder) and card.word("provenance") == "auto-captured":
            scope = Scope(config, folder)
            if os.path.realpath(scope.project_vault.path) != os.path.realpath(vault.path):
                yield card, scope


def reroute(card: Card, scope: Scope) -> bool:
    """Move a capture to its project's vault. False if another file has its name there."""
    target, data = scope.project_vault, files.read_bytes(card.path)
    target.create()
    with target.lock():
        existing = Card.read_if_any(target.path, card.rel)
        if existing and existing.text != card.text:
            return False
        target.write(card.rel, data)
    os.unlink(card.path)
    vaults.remember(scope)
    return True
