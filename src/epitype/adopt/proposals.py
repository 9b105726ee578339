"""Rules that are read from a written source, or proposed by an agent. None governs yet."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from epitype import checks
from epitype.adopt import statements, suggest
from epitype.adopt.instructions import Document
from epitype.adopt.statements import Statement
from epitype.adopt.suggest.clause import Suggestion
from epitype.authority.record.request import Request, values_from
from epitype.base import dates, files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import clip
from epitype.rules import schema
from epitype.vault import drafts, edit
from epitype.vault.card import UNVERIFIED_DESCRIPTION, Card
from epitype.vault.vaults import Scope

FOLDER = f"{drafts.PENDING}/proposed"
SOURCE_FILE, SOURCE_LINE, SOURCE_CHECKSUMS = "source_file", "source_line", "source_checksums"

_MAX_RULING = 300
_NOT_IN_DIGEST = ("aliases", "paths", "except_paths")  # a declined one is stored by its digest
_PATH_FIELDS = ("except_paths", "protected", "requires_change", "requires_read")


@dataclass(frozen=True)
class Proposal:
    asked: Request  # its `more` names the source
    condition: str = ""  # the words of the source that no field expresses
    digest: str = ""  # of all that it enforces, so that a reworded line is still the same rule
    draft: Card | None = None  # if an agent proposed it

    @classmethod
    def of(cls, fields: Json, source: Document, first: int, last: int) -> Proposal:
        """`fields` are arguments of `record_decision`. Raises for unusable ones."""
        more: edit.Values = {
            SOURCE_FILE: source.name,
            SOURCE_LINE: str(first),
            SOURCE_CHECKSUMS: source.checksums(first, last),
        }
        return _proposal(fields, more)

    @property
    def source(self) -> str:
        return f"{self.asked.more[SOURCE_FILE]}:{self.asked.more[SOURCE_LINE]}"

    @property
    def name_if_declined(self) -> str:
        return f"ruling-declined-{self.digest}.md"


def _proposal(fields: Json, more: edit.Values) -> Proposal:
    """The owner wrote or accepted it, but said none of it in a session."""
    asked = replace(Request.of(fields), by="owner-implicit", more=more)
    asked.validate()
    entries = sorted(each for each in asked.values.items() if each[0] not in _NOT_IN_DIGEST)
    return Proposal(asked, digest=drafts.digest(jsonio.dumps([entries, asked.paths])))


def read(document: Document) -> tuple[int, list[Proposal]]:
    """How many of its sentences are rules, and those that the built-in reader can enforce."""
    stated = [(each, list(_stated(document, each))) for each in statements.read(document.text)]
    count = sum(len(found) or suggest.is_directive(each.text) for each, found in stated)
    return count, [proposal for _, found in stated for proposal in found]


def _stated(document: Document, statement: Statement) -> Iterator[Proposal]:
    for finding in suggest.findings_in(statement.text):
        with suppress(EpitypeError):  # such as a secret in the line
            fields = {**_placed(document, finding), "key": finding.key}
            fields["ruling"] = clip(statement.text, _MAX_RULING)
            proposal = Proposal.of(fields, document, statement.first, statement.last)
            named = checks.MOMENTS.keys() & proposal.asked.values
            is_everywhere = not all(schema.limits("paths", name) for name in named)
            is_lost = is_everywhere and (document.folder or document.own_paths)
            only_there = f"in {', '.join(proposal.asked.paths)}" if is_lost else ""
            yield replace(proposal, condition=finding.condition or only_there)


def _placed(document: Document, finding: Suggestion) -> Json:
    """A program that is denied is not also banned as a word: CI files and docs may name it."""
    fields = dict(finding.fields)
    denied = fields.get("deny_commands", ())
    fields["forbid"] = [name for name in fields.get("forbid", ()) if name.lower() not in denied]
    fields |= {name: document.from_root(fields.get(name, [])) for name in _PATH_FIELDS}
    if "forbidden_text" in values_from({"forbid": fields["forbid"]}):
        fields["except_paths"].append("*.md")  # such as `@ts-ignore`, which the rule itself names
    return fields | {"paths": document.reach(fields.get("paths", []))}


def save(scope: Scope, proposal: Proposal, fields: Json) -> None:
    """Keep an agent's proposal for the owner, in place of its earlier one with that key."""
    name = f"ruling-proposed-{drafts.digest(proposal.asked.key.lower())}"
    _write(scope, f"{FOLDER}/{name}.md", proposal, {"proposal": jsonio.dumps(fields)})


def decline(scope: Scope, proposal: Proposal) -> None:
    """Remember that the owner does not want it."""
    _write(scope, _declined_at(proposal), proposal, {})
    forget(proposal)


def is_declined(scope: Scope, proposal: Proposal) -> bool:
    return os.path.exists(os.path.join(scope.project_vault.path, _declined_at(proposal)))


def forget(proposal: Proposal) -> None:
    if proposal.draft:
        files.remove(proposal.draft.path)


def _declined_at(proposal: Proposal) -> str:
    return f"{drafts.DROPPED}/{proposal.name_if_declined}"


def _write(scope: Scope, rel: str, proposal: Proposal, extra: edit.Values) -> None:
    values: edit.Values = {
        "name": edit.slug(proposal.asked.key),
        "description": UNVERIFIED_DESCRIPTION,
        "captured_at": dates.utc_stamp(),
        "verified": False,
        "project": scope.project.root,
        "source_card": proposal.source,
        **proposal.asked.more,
        **extra,
    }
    vault = scope.project_vault
    vault.create()
    with vault.lock():
        vault.write(rel, edit.render(values, proposal.asked.ruling).encode())


def from_card(card: Card) -> Proposal | None:
    """None for a capture, and for a proposal that was edited until it means nothing."""
    fields = jsonio.load_object(card.get("proposal"))
    more: edit.Values = {
        SOURCE_FILE: card.get(SOURCE_FILE),
        SOURCE_LINE: card.get(SOURCE_LINE),
        SOURCE_CHECKSUMS: card.items(SOURCE_CHECKSUMS),
    }
    try:
        return replace(_proposal(fields, more), draft=card) if fields else None
    except (EpitypeError, KeyError):
        return None


def from_agents(scope: Scope) -> list[Proposal]:
    vault = scope.project_vault
    cards = (Card.read_if_any(vault.path, rel) for rel in drafts.paths_under(vault, FOLDER))
    ours = (card for card in cards if card and scope.admits(vault, card.get("project")))
    return sorted(filter(None, map(from_card, ours)), key=lambda each: each.asked.key)
