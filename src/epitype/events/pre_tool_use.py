"""PreToolUse: the write gate, and advice at shell and MCP calls. A command is never refused."""

from __future__ import annotations

import os

from epitype.base import outages
from epitype.base.config import Config
from epitype.base.text import checksum
from epitype.events import context
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.gates import command, engine, write
from epitype.hosts.base import Event, Verdict
from epitype.hosts.steps import Write
from epitype.rules.change import Batch
from epitype.rules.checks.check import BLOCK, Judgement
from epitype.rules.rulebook import Rulebook
from epitype.vault import places
from epitype.vault.vaults import Scope, Vault


def handle(config: Config, event: Event, session: Session) -> Verdict:
    call = _ToolCall(config, event, session)
    if refusal := call.refusal():
        return Verdict(refusal=refusal)
    return Verdict(context=call.advice())


class _ToolCall:
    def __init__(self, config: Config, event: Event, session: Session) -> None:
        self.config = config
        self.event = event
        self.session = session
        self.scope = session.scope(config, event)
        self._books: dict[str, Rulebook] = {}
        self._judged: dict[Judgement, Rulebook] = {}

    def _book(self, scope: Scope) -> Rulebook:
        if scope.project.checkout not in self._books:
            self._books[scope.project.checkout] = Rulebook.load(scope, thorough=False)
        return self._books[scope.project.checkout]

    def refusal(self) -> str:
        if self.event.tool.startswith(self.event.own_tools):
            from epitype.events import page_watch

            return page_watch.at_tool_call(self.event, self.session)
        in_vaults: dict[str, tuple[Vault, list[Write]]] = {}
        batch = Batch([step for step in self.event.steps() if isinstance(step, Write)])
        for edit in batch.writes:
            held = (places.vault_holding(self.scope, path) for path in {edit.path, edit.source})
            if vault := next(filter(None, held), None):
                in_vaults.setdefault(vault.path, (vault, []))[1].append(edit)
            else:
                self._judge(batch, edit)
        if blocks := [each for each in engine.one_per_rule(self._judged) if each.outcome == BLOCK]:
            from epitype.events import refusals

            for each in blocks:
                self._log(self._judged[each], "write", each)
            return refusals.against(self.config, "Epitype refused this write", blocks)
        for vault, edits in in_vaults.values():
            from epitype.events import vault_write

            if reason := vault_write.refusal(self.scope, vault, edits, self.event, self.session):
                return reason
        return ""

    def _judge(self, batch: Batch, edit: Write) -> None:
        folder = os.path.dirname(os.path.realpath(edit.path))
        book = self._book(places.scope_holding(self.scope, folder))
        if len(edit.added) > write.MAX_WRITE_CHARS:
            detail = (
                f"{edit.path}: only the first {write.MAX_WRITE_CHARS:,} characters were checked"
            )
            outages.record(self.config.home, "oversized", detail)
        self._judged.update(dict.fromkeys(write.judge(book, batch, edit), book))

    def _log(self, book: Rulebook, gate: str, found: Judgement) -> None:
        from epitype.gates import log

        log.judged(book, self.event, gate, found)

    def advice(self) -> str:
        book, advice = self._book(self.scope), Context(self.config)
        for found in engine.one_per_rule(self._judged):
            self._log(self._judged[found], "write", found)
            _warn(advice, "write", found)
        for found in command.judge(book, script) if (script := self.event.command) else ():
            self._log(book, "shell", found)
            _warn(advice, "command", found)
        for scar in book.scars:
            mark, state = f"tool:{scar.path}", checksum(scar.text)
            is_new = self.session.shown.get(mark) != state
            is_due = is_new and command.is_triggered(book, scar, self.event)
            if is_due and advice.add(*context.in_full(scar)):
                self.session.shown[mark] = state
        return str(advice)


def _warn(advice: Context, what: str, found: Judgement) -> None:
    if found.waiver is None:
        warning = f"This {what} {found.why}, against a decision. Epitype did not stop it."
        advice.add(warning, *context.in_full(found.rule))
