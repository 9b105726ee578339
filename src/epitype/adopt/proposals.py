"""Rules that are read from a written source, or proposed by an agent. None governs yet."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest

from epitype import checks
from epitype.adopt import context, statements, suggest
from epitype.adopt.instructions import Document, bare
from epitype.adopt.statements import Statement
from epitype.adopt.suggest.clause import RuleSentence, Suggestion, is_command
from epitype.authority.record.request import Request, values_from
from epitype.base import dates, files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import clip, one_line
from epitype.fields.lists import Globs
from epitype.rules import schema
from epitype.vault import drafts, edit
from epitype.vault.card import UNVERIFIED_DESCRIPTION, Card
from epitype.vault.vaults import Scope

FOLDER = f"{drafts.PENDING}/proposed"
SOURCE_FILE, SOURCE_LINE, SOURCE_CHECKSUMS = "source_file", "source_line", "source_checksums"
_SOURCE_LAST_LINE, _SOURCE_WORDS, _CONDITION = "source_last_line", "source_words", "holds_only"

_MAX_RULING = 300
_MAX_WORDS = 2000
_ENDING = 12  # letters of a sentence. Its start may be the words that open its list
_NOT_IN_DIGEST = ("aliases", "paths", "except_paths")  # a declined one is stored by its digest


@dataclass(frozen=True)
class Proposal:
    asked: Request  # its `more` names the source
    condition: str = ""  # the words of the source that no field expresses
    digest: str = ""  # of all that it enforces, so that a reworded line is still the same rule
    draft: Card | None = None  # if an agent proposed it
    words: str = ""  # as the source has them
    last: int = 0  # the line on which they end
    in_words: str = ""  # what its regexes match, for a person

    @classmethod
    def of(cls, fields: Json, source: Document, first: int, last: int, words: str) -> Proposal:
        """`fields` are arguments of `record_decision`. Raises for unusable ones."""
        more: edit.Values = {
            SOURCE_FILE: source.name,
            SOURCE_LINE: str(first),
            SOURCE_CHECKSUMS: source.checksums(first, last),
        }
        return replace(_proposal(fields, more), words=clip(one_line(words), _MAX_WORDS), last=last)

    @property
    def source(self) -> str:
        return f"{self.asked.more[SOURCE_FILE]}:{self.asked.more[SOURCE_LINE]}"

    @property
    def lines(self) -> set[str]:
        """Each line of its source, as `file:line`."""
        name, _, first = self.source.rpartition(":")
        start = int(first) if first.isdecimal() else 0
        return {f"{name}:{line}" for line in range(start, max(start, self.last) + 1)}

    def takes_the_place_of(self, read: Proposal) -> bool:
        """Whether it comes from the same sentence as the reader's. A line may hold several."""
        ours, theirs = bare(self.words), bare(read.words)
        return bool(self.lines & read.lines) and (ours in theirs or theirs[-_ENDING:] in ours)

    @property
    def name_if_declined(self) -> str:
        return f"ruling-declined-{self.digest}.md"


def _proposal(fields: Json, more: edit.Values) -> Proposal:
    """The owner wrote or accepted it, but said none of it in a session."""
    asked = replace(Request.of(fields), by="owner-implicit", more=more)
    asked.validate()
    entries = sorted(each for each in asked.values.items() if each[0] not in _NOT_IN_DIGEST)
    return Proposal(asked, digest=drafts.digest(jsonio.dumps([entries, asked.paths])))


@dataclass
class FileRules:
    """What the built-in reader made of a file."""

    count: int = 0  # of the rules in it, checkable or not
    proposals: list[Proposal] = field(default_factory=list)
    unread: list[Statement] = field(default_factory=list)  # orders from which it took nothing


def read(document: Document) -> FileRules:
    found, stated = FileRules(), statements.read(document.text)
    made = [
        (each, list(_stated(document, each, then)))
        for each, then in zip_longest(stated, stated[1:])
    ]
    for lead, items in groupby(made, lambda pair: pair[0].lead):
        listed = list(items)
        is_one_rule = lead not in ("", "Never")  # as "Before you commit:" with its commands
        open_items = (each for each, own in listed if is_one_rule and _is_open(each, own))
        left = next((clip(each.text.removeprefix(lead).strip(), 60) for each in open_items), "")
        for statement, own in listed:
            found.proposals += [replace(each, condition=each.condition or left) for each in own]
            if not own and suggest.is_directive(statement.text):
                found.unread.append(statement)
    found.count = len(found.proposals) + len(found.unread)
    return found


def _is_open(statement: Statement, own: list[Proposal]) -> bool:
    """Whether it names a command, and was not understood."""
    codes = RuleSentence(statement.text.removeprefix(statement.lead)).codes
    return any(map(is_command, codes)) and (not own or any(each.condition for each in own))


def _stated(
    document: Document, statement: Statement, following: Statement | None
) -> Iterator[Proposal]:
    words = document.lines[statement.first - 1] if statement.is_reworded else statement.text
    for finding in suggest.findings_in(statement.text):
        with suppress(EpitypeError):  # such as a secret in the line
            fields, only_there = within(_placed(document, statement, finding))
            fields |= {"key": finding.key, "ruling": clip(statement.text, _MAX_RULING)}
            proposal = Proposal.of(fields, document, statement.first, statement.last, words)
            around = context.limit_on(statement, following, fields)
            condition = finding.condition or only_there or around
            yield replace(proposal, condition=condition, in_words=finding.in_words)


def within(fields: Json) -> tuple[Json, str]:
    """The fields without any condition that is idle, and the place that they cannot keep to."""
    values = values_from(fields)
    places = [*values.get("paths", ()), *values.get("except_paths", ())]
    is_everywhere = any(not schema.limits("paths", name) for name in checks.MOMENTS.keys() & values)
    idle = dict(schema.idle_conditions(values))
    kept = {name: value for name, value in fields.items() if name not in idle}
    is_lost = is_everywhere and (values.get("paths") or "except_paths" in idle)
    return kept, f"in {', '.join(places)}" if is_lost else ""


def _placed(document: Document, statement: Statement, finding: Suggestion) -> Json:
    """A program that is denied is not also banned as a word: CI files and docs may name it."""
    fields = dict(finding.fields)
    denied = fields.get("deny_commands", ())
    fields["forbid"] = [name for name in fields.get("forbid", ()) if name.lower() not in denied]
    for each in schema.every():
        if isinstance(each, Globs) and each.name != "paths":
            fields[each.name] = document.from_root(fields.get(each.name, []))
    if "forbidden_text" in values_from({"forbid": fields["forbid"]}):
        fields["except_paths"].append("*.md")  # such as `@ts-ignore`, which the rule itself names
    folders = [] if fields["protected"] else context.folders(statement)
    paths = document.reach(fields.get("paths") or folders)
    if paths and "requires_run" in fields and finding.fields.get("except_paths") == ["*.md"]:
        fields["except_paths"] = []  # the step that `docs/` asks for is about its pages too
    return fields | {"paths": paths}


def save(scope: Scope, proposal: Proposal, fields: Json) -> str:
    """Keep an agent's proposal for the owner, in place of its earlier one with that key.

    Returns the draft's path in the vault.
    """
    name = f"ruling-proposed-{drafts.digest(proposal.asked.key.lower())}"
    extra: edit.Values = {
        "proposal": jsonio.dumps(fields),
        _SOURCE_LAST_LINE: str(proposal.last),
        _SOURCE_WORDS: proposal.words,
        _CONDITION: proposal.condition,
    }
    _write(scope, rel := f"{FOLDER}/{name}.md", proposal, extra)
    return rel


def decline(scope: Scope, proposal: Proposal) -> None:
    """Remember that the owner does not want it."""
    _write(scope, _declined_at(proposal), proposal, {})
    forget(proposal)


def withdraw(scope: Scope, proposal: Proposal) -> None:
    """At an agent's word. Unlike a declined one, an agent may still propose the like."""
    if proposal.draft:
        forget(proposal)
    else:
        _write(scope, _withdrawn_at(proposal.digest), proposal, {})


def is_withdrawn(scope: Scope, digest: str) -> bool:
    return os.path.exists(os.path.join(scope.project_vault.path, _withdrawn_at(digest)))


def _withdrawn_at(digest: str) -> str:
    return f"{drafts.DROPPED}/ruling-withdrawn-{digest}.md"


def declined(scope: Scope) -> list[Card]:
    vault = scope.project_vault
    rels = (rel for rel in drafts.paths_under(vault, drafts.DROPPED) if "/ruling-declined-" in rel)
    return list(filter(None, (Card.read_if_any(vault.path, rel) for rel in rels)))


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
    if not fields:
        return None
    more: edit.Values = {
        SOURCE_FILE: card.get(SOURCE_FILE),
        SOURCE_LINE: card.get(SOURCE_LINE),
        SOURCE_CHECKSUMS: card.items(SOURCE_CHECKSUMS),
    }
    try:
        # Version 0.1.0 took conditions that had no effect, and kept none of the source's words.
        fields, only_there = within(fields)
        proposal = _proposal(fields, more)
    except (EpitypeError, KeyError):
        return None
    last = card.get(_SOURCE_LAST_LINE)
    return replace(
        proposal,
        condition=card.get(_CONDITION) if last else only_there,
        draft=card,
        words=card.get(_SOURCE_WORDS) or proposal.asked.ruling,
        last=int(last) if last.isdecimal() and len(last) < 7 else 0,
    )


def from_agents(scope: Scope) -> list[Proposal]:
    vault = scope.project_vault
    cards = (Card.read_if_any(vault.path, rel) for rel in drafts.paths_under(vault, FOLDER))
    ours = (card for card in cards if card and scope.admits(vault, card.get("project")))
    return sorted(filter(None, map(from_card, ours)), key=lambda each: each.asked.key)
