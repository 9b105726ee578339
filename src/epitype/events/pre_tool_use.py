"""PreToolUse: the write gate, and advice at shell and MCP calls. A command is never refused."""

from __future__ import annotations

import time

from epitype import checks
from epitype.base import outages
from epitype.base.config import Config
from epitype.base.startup import TYPE_CHECKING
from epitype.events import answers, context, page_watch, reminders, vault_write
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.gates import books, journal, verdict
from epitype.gates.judge import judge
from epitype.gates.worlds import watch
from epitype.hosts.base import Answer, Event
from epitype.hosts.steps import MAX_WRITE_CHARS, Command, Question, Write
from epitype.rules.rulebook import Rulebook
from epitype.turns import doubts
from epitype.vault import places
from epitype.vault.vaults import Vault

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict


def handle(config: Config, event: Event, session: Session) -> Answer:
    is_ours = event.tool.startswith(event.own_tools)
    if is_ours and (refusal := page_watch.at_tool_call(event, session)):
        return Answer(refusal=refusal)
    if "epitype" in event.tool:
        session.called_at = session.called_at or time.time()
    call = _ToolCall(config, event, session)
    if refusal := call.refusal_of_writes() or call.refusal_of_question():
        return Answer(refusal=refusal)
    session.later("watching the turn", call.watch)
    return Answer(context=call.advice())


class _ToolCall:
    def __init__(self, config: Config, event: Event, session: Session) -> None:
        self.config = config
        self.event = event
        self.session = session
        self.steps = event.steps()
        self.scope = session.scope(config, event)
        self._passed: list[Verdict] = []
        self.book = Rulebook.for_hooks(self.scope)
        self.world = session.world(self.book, event)

    def watch(self) -> None:
        if self.book.catalogs:  # a paused project has none
            watch.watch(self.book, self.session.journal, self.world, self.steps, self.event.call_id)

    def refusal_of_writes(self) -> str:
        writes = [step for step in self.steps if isinstance(step, Write)]
        in_vaults: dict[str, tuple[Vault, list[Write]]] = {}
        elsewhere = []
        for each in writes:
            held = (places.vault_holding(self.scope, path) for path in {each.path, each.source})
            if vault := next(filter(None, held), None):
                in_vaults.setdefault(vault.path, (vault, []))[1].append(each)
            else:
                self._note_size(each.path, each.added)
                elsewhere.append(each)
        if elsewhere and (reason := self._refusal_outside_vaults(elsewhere)):
            return reason
        for vault, held_writes in in_vaults.values():
            if reason := vault_write.refusal(
                self.scope, vault, held_writes, self.event, self.session
            ):
                return reason
        return ""

    def _refusal_outside_vaults(self, writes: list[Write]) -> str:
        judged: dict[Verdict, Rulebook] = {}
        for book, own in books.Books(self.book, Rulebook.for_hooks).sort(writes).items():
            judged |= dict.fromkeys(judge(book, own, self.session.world(book, self.event)), book)
        for found in judged:
            if found.doubt and isinstance(found.doubt, doubts.Unreadable):
                outages.record(
                    self.config.home, "unreadable-turn", f"Nothing was owed: {found.why}"
                )
        self._passed = verdict.one_per_check(judged) if judged else []
        return self._refusal("write", {each: judged[each] for each in self._passed})

    def refusal_of_question(self) -> str:
        """A question or plan is judged like a reply, before the owner sees it; once a turn."""
        text = "\n\n".join(step.text for step in self.steps if isinstance(step, Question))
        blocks = self.session.journal.of_this_turn(journal.BLOCK) if text else []
        if not text or any(row["gate"] == "question" for row in blocks):
            return ""
        found = verdict.one_per_check(judge(self.book, [Question(text)], self.world))
        return self._refusal("question", dict.fromkeys(found, self.book))

    def _refusal(self, gate: str, judged: dict[Verdict, Rulebook]) -> str:
        if all(found.outcome == verdict.PASS for found in judged):
            return ""
        return answers.refusal(gate, judged, self.event, self.session)

    def _note_warning(self) -> None:
        self.session.journal.note(journal.WARNED, call=self.event.call_id)

    def _note_size(self, what: str, text: str) -> None:
        if len(text) > MAX_WRITE_CHARS:
            detail = f"{what}: only the first {MAX_WRITE_CHARS:,} characters were checked"
            outages.record(self.config.home, "oversized", detail)

    def advice(self) -> str:
        out = Context(self.config)
        for found in self._passed:
            if found.outcome == verdict.NOTE:
                _warn(out, "write", found)
        for step in (step for step in self.steps if isinstance(step, Command)):
            self._note_size("A shell command", step.text)
            noted = [f for f in judge(self.book, [step], self.world) if f.outcome != verdict.PASS]
            if noted := noted and verdict.one_per_check(noted):
                answers.log_later(
                    "shell", dict.fromkeys(noted, self.book), self.event, self.session
                )
            if any(f.outcome == verdict.BLOCK and checks.is_native(f.check) for f in noted):
                self.session.later("noting a command", self._note_warning)
            for found in noted:
                _warn(out, "command", found)
        reminders.add(self.book, self.event, self.steps, self.world, self.session, out)
        return str(out)


def _warn(out: Context, what: str, found: Verdict) -> None:
    if found.waiver is None:
        warning = f"This {what} {found.why}, and there is a rule about that."
        out.add(warning, *context.in_full(found.rule))
