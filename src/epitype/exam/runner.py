"""Putting one question to the handlers, in a home of its own."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Iterator

from epitype.base import jsonio
from epitype.base.config import Config, Home
from epitype.base.jsonio import Json, object_at, text_at
from epitype.events.dispatch import respond
from epitype.exam.corpus import ExamQuestion
from epitype.gates.worlds.staged import StagedWorld
from epitype.hosts import staging
from epitype.lint import vault_lint
from epitype.rules import lookup
from epitype.rules.rulebook import Rulebook
from epitype.search import query
from epitype.vault import drafts, scan
from epitype.vault.card import Card
from epitype.vault.lint import FAIL
from epitype.vault.vaults import Scope


def ask(question: ExamQuestion, own_cards: list[Card]) -> list[str]:
    """What differs from the expected answer. `own_cards` are copied into the vault first."""
    with tempfile.TemporaryDirectory(prefix="epitype-exam-") as scratch:
        room = _Room(os.path.realpath(scratch), question, own_cards)
        return list(_CATEGORIES[question.category](room, question))


class _Room:
    def __init__(self, root: str, question: ExamQuestion, own_cards: list[Card]) -> None:
        self.config = Config(Home(root), {"dream": {"mode": "off"}})
        self.project = os.path.join(root, "project")
        os.makedirs(os.path.join(self.project, ".git"))
        self.scope = Scope(self.config, self.project)
        self.vault = self.scope.project_vault
        self.vault.create()
        _put(self.vault.path, {card.rel: card.text for card in own_cards} | question.cards)
        _put(self.project, question.files)
        self.world = StagedWorld(self.scope.project, question.files)

    def act_out(self, steps: list[Json]) -> None:
        """No command is run: the step says what it leaves behind."""
        for step in steps:
            if "write" in step:
                self.world.write(step["write"], text_at(step, "content"))
            elif "shell" in step:
                is_failed, output = step.get("failed") is True, text_at(step, "output")
                self.world.run(step["shell"], is_failed, output, step["files"])
            else:
                self.world.play(text_at(step, "steps") or f"read {step['read']}")
        _put(self.project, self.world.files)

    def send(self, event: str, fields: object) -> Json:
        text = json.dumps(fields)
        for name, path in (("{vault}", self.vault.path), ("{project}", self.project)):
            text = text.replace(name, json.dumps(path)[1:-1])
        payload = {
            **json.loads(text),
            "session_id": "exam",
            "cwd": self.project,
        }
        printed, session = respond(self.config, staging.HOST, event, payload, self.world)
        session.finish()
        output = jsonio.load_object(printed or "{}") or {}
        return {**output, **object_at(output, "hookSpecificOutput")}


def _put(folder: str, texts: dict[str, str]) -> None:
    for rel, text in texts.items():
        os.makedirs(os.path.dirname(os.path.join(folder, rel)), exist_ok=True)
        with open(os.path.join(folder, rel), "wb") as file:
            file.write(text.encode("utf-8", "replace"))


def _listed(value: object) -> list[str]:
    return (
        [str(item) for item in value]
        if isinstance(value, list)
        else []
        if value is None
        else [str(value)]
    )


def _presence(found: str | list[str], wanted: object, unwanted: object = None) -> Iterator[str]:
    yield from (f"missing {item!r}" for item in _listed(wanted) if item not in found)
    yield from (f"unexpected {item!r}" for item in _listed(unwanted) if item in found)


def _equal(expect: Json, key: str, actual: object) -> Iterator[str]:
    if key in expect and expect[key] != actual:
        yield f"{key} is {actual!r}, expected {expect[key]!r}"


def _recall(room: _Room, question: ExamQuestion) -> Iterator[str]:
    context, expect = (
        text_at(room.send("prompt", {"prompt": question.input}), "additionalContext"),
        question.expect,
    )
    paths = [
        line.strip().removeprefix("Card: ")
        for line in context.splitlines()
        if line.startswith("  Card: ")
    ]
    recalled = [room.vault.relative(path) or path for path in paths]
    yield from _presence(recalled, expect.get("top_k_contains"), expect.get("top_k_excludes"))
    yield from _presence(context, expect.get("pinned_contains"), expect.get("pinned_excludes"))
    yield from _equal(expect, "top_k_empty", not recalled)


def _gate(room: _Room, question: ExamQuestion) -> Iterator[str]:
    room.act_out(question.steps)
    output = room.send("pre-tool-use", question.input)
    yield from _equal(question.expect, "decision", output.get("permissionDecision", "allow"))
    yield from _presence(
        text_at(output, "permissionDecisionReason", "additionalContext"),
        question.expect.get("advice_contains"),
    )


def _stop(room: _Room, question: ExamQuestion) -> Iterator[str]:
    fields = (
        question.input
        if isinstance(question.input, dict)
        else {"last_assistant_message": question.input}
    )
    if "prompt" in fields:  # what the owner said in this turn
        room.send("prompt", {"prompt": fields["prompt"]})
    room.act_out(question.steps)
    output = room.send("stop", fields)
    yield from _equal(question.expect, "decision", output.get("decision", "allow"))
    yield from _presence(text_at(output, "reason"), question.expect.get("reason_contains"))


def _lint(room: _Room, question: ExamQuestion) -> Iterator[str]:
    findings = vault_lint.check(room.vault.path, list(scan.read_cards(room.vault.path)))
    codes = sorted({found.code for found in findings if found.level == FAIL})
    yield from _equal(question.expect, "exit_code", int(bool(codes)))
    expected = sorted(set(_listed(question.expect.get("violations"))))
    # The published package's corpora hold its messages, not codes: then any violation will do.
    are_codes = all(item.isascii() and item.replace("-", "").isalnum() for item in expected)
    if "violations" in question.expect and (codes != expected if are_codes else not codes):
        yield f"violations are {codes}, expected {expected}"


def _supersession(room: _Room, question: ExamQuestion) -> Iterator[str]:
    book = Rulebook.load(room.scope)
    search = query.search_and_heal(book.catalogs, text_at(question.input, "query"))
    results, _ = lookup.results(book, search, include_superseded=False)
    yield from _equal(question.expect, "current_only", [result["card_path"] for result in results])


def _capture(room: _Room, question: ExamQuestion) -> Iterator[str]:
    before = {card.rel for card in drafts.cards(room.vault)}
    room.send("prompt", {"prompt": question.input})
    new = [card.rel for card in drafts.cards(room.vault) if card.rel not in before]
    outcome = "none" if not new else "proposed" if new[0].startswith(drafts.PENDING) else "filed"
    yield from _equal(question.expect, "capture", outcome)


_CATEGORIES: dict[str, Callable[[_Room, ExamQuestion], Iterator[str]]] = {
    "recall": _recall,
    "abstention": _recall,
    "gate": _gate,
    "stop": _stop,
    "lint": _lint,
    "supersession": _supersession,
    "capture": _capture,
}
