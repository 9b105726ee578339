"""PreToolUse: the write gate, and advice at shell and MCP calls. A command is never refused."""

from __future__ import annotations

from epitype.base import outages
from epitype.base.config import Config
from epitype.checks.check import NOTE, Judgement
from epitype.events import context, page_watch, reminders, stop, vault_write, verdicts
from epitype.events.context import Context
from epitype.events.reading import SessionWrites
from epitype.events.session import Session
from epitype.gates import command, engine, journal, turn, write
from epitype.hosts.base import Answer, Event
from epitype.hosts.steps import Command, Question, Write
from epitype.rules.rulebook import Rulebook
from epitype.vault import places
from epitype.vault.vaults import Vault


def handle(config: Config, event: Event, session: Session) -> Answer:
    is_ours = event.tool.startswith(event.own_tools)
    if is_ours and (refusal := page_watch.at_tool_call(event, session)):
        return Answer(refusal=refusal)
    call = _ToolCall(config, event, session)
    if refusal := call.refusal_of_writes() or call.refusal_of_question():
        return Answer(refusal=refusal)
    session.later("watching the turn", lambda: turn.watch(call.book, session.journal, call.steps))
    return Answer(context=call.advice())


class _ToolCall:
    def __init__(self, config: Config, event: Event, session: Session) -> None:
        self.config = config
        self.event = event
        self.session = session
        self.steps = event.steps()
        self.scope = session.scope(config, event)
        self._passed: list[Judgement] = []
        self.book = Rulebook.for_hooks(self.scope)

    def refusal_of_writes(self) -> str:
        writes = [step for step in self.steps if isinstance(step, Write)]
        batch = SessionWrites(writes, self.scope, self.event, self.session)
        in_vaults: dict[str, tuple[Vault, list[Write]]] = {}
        judged: dict[Judgement, Rulebook] = {}
        books = write.Books(self.book, Rulebook.for_hooks)
        for each in writes:
            held = (places.vault_holding(self.scope, path) for path in {each.path, each.source})
            if vault := next(filter(None, held), None):
                in_vaults.setdefault(vault.path, (vault, []))[1].append(each)
                continue
            book = books.for_file(each.path)
            self._note_size(each.path, each.added)
            judged.update(dict.fromkeys(write.judge(book, batch, each), book))
        self._passed = engine.one_per_rule(judged)
        if reason := self._refusal("write", {each: judged[each] for each in self._passed}):
            return reason
        for vault, held_writes in in_vaults.values():
            if reason := vault_write.refusal(
                self.scope, vault, held_writes, self.event, self.session
            ):
                return reason
        return ""

    def refusal_of_question(self) -> str:
        """A question or plan is judged like a reply, before the owner sees it; once a turn."""
        text = "\n\n".join(step.text for step in self.steps if isinstance(step, Question))
        if not text or any(
            r["gate"] == "question" for r in self.session.journal.rows(journal.BLOCK)
        ):
            return ""
        found = stop.judge_reply(self.book, text, self.event, self.session)
        return self._refusal("question", dict.fromkeys(found, self.book))

    def _refusal(self, gate: str, judged: dict[Judgement, Rulebook]) -> str:
        if not judged:
            return ""
        return verdicts.refusal(gate, judged, self.event, self.session)

    def _note_size(self, what: str, text: str) -> None:
        if len(text) > write.MAX_WRITE_CHARS:
            detail = f"{what}: only the first {write.MAX_WRITE_CHARS:,} characters were checked"
            outages.record(self.config.home, "oversized", detail)

    def advice(self) -> str:
        out = Context(self.config)
        for found in self._passed:
            if found.outcome == NOTE:
                _warn(out, "write", found)
        for script in (step.text for step in self.steps if isinstance(step, Command)):
            self._note_size("A shell command", script)
            if noted := command.judge(self.book, script):
                verdicts.log_later(
                    "shell", dict.fromkeys(noted, self.book), self.event, self.session
                )
            for found in noted:
                _warn(out, "command", found)
        reminders.add(self.book, self.event, self.steps, self.session, out)
        return str(out)


def _warn(out: Context, what: str, found: Judgement) -> None:
    if found.waiver is None:
        warning = f"This {what} {found.why}. Epitype did not stop it, but there is a rule."
        out.add(warning, *context.in_full(found.rule))
