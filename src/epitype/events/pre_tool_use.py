"""PreToolUse: the write gate, and advice at shell and MCP calls. A command is never refused."""

from __future__ import annotations

import os

from epitype.base import files, outages
from epitype.base.config import Config
from epitype.base.projects import find_checkout
from epitype.base.text import checksum, clip
from epitype.events import context
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.gates import write
from epitype.gates.write import Violation
from epitype.hosts.base import Event, Verdict
from epitype.hosts.edits import Edit, NotebookCell
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault import vaults
from epitype.vault.vaults import Scope, Vault

_OWN_TOOLS = ("mcp__epitype__memory_", "memory_")


def handle(config: Config, event: Event, session: Session) -> Verdict:
    call = _ToolCall(config, event, session)
    if refusal := call.refusal():
        return Verdict(refusal=refusal)
    return Verdict(context=call.advice())


def _new_part(path: str) -> str:
    """The end of `path` that lies below the deepest existing folder."""
    folder = os.path.dirname(path)
    while not os.path.isdir(folder) and os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
    return path[len(folder) :]


class _ToolCall:
    def __init__(self, config: Config, event: Event, session: Session) -> None:
        self.config = config
        self.event = event
        self.session = session
        self.scope = session.scope(config, event)
        self._books: dict[str, Rulebook] = {}
        self._passed: list[tuple[Rulebook, str, Violation]] = []  # warned or waived

    def _book(self, scope: Scope) -> Rulebook:
        if scope.project.root not in self._books:
            self._books[scope.project.root] = Rulebook.load(scope, thorough=False)
        return self._books[scope.project.root]

    def refusal(self) -> str:
        if self.event.tool.startswith(_OWN_TOOLS):
            from epitype.events import page_watch

            return page_watch.at_tool_call(self.event, self.session)
        in_vaults: dict[str, tuple[Vault, list[Edit]]] = {}
        blocks: list[tuple[Rulebook, str, Violation]] = []
        edits = self.event.edits()
        for edit in edits:
            if vault := self._vault_holding(edit.path) or self._vault_holding(edit.source):
                in_vaults.setdefault(vault.path, (vault, []))[1].append(edit)
                continue
            for found in self._violations(edit, edits):
                (blocks if found[2].blocks else self._passed).append(found)
        if blocks:
            return self._refuse(blocks)
        for vault, held in in_vaults.values():
            from epitype.events import vault_write

            if reason := vault_write.refusal(self.scope, vault, held, self.event, self.session):
                return reason
        return ""

    def _vault_holding(self, path: str) -> Vault | None:
        root = vaults.projects_root(self.config)
        parts = (files.relative_to(path, root) or "").split("/")
        others = [os.path.join(root, *parts[:2])] if parts[1:2] == ["memory"] else []
        others += [other for other in self.config.vaults if files.relative_to(path, other)]
        candidates = [*self.scope.vaults, *(vaults.vault_at(self.config, each) for each in others)]
        return next((vault for vault in candidates if vault.holds_note(path)), None)

    def _violations(self, edit: Edit, edits: list[Edit]) -> list[tuple[Rulebook, str, Violation]]:
        path = os.path.realpath(edit.path)
        scope = self._scope_holding(os.path.dirname(path))
        book = self._book(scope)
        rel = files.relative_to(path, scope.project.checkout) or os.path.basename(path)
        if len(edit.added) > write.MAX_WRITE_CHARS:
            detail = f"{rel}: only the first {write.MAX_WRITE_CHARS:,} characters were checked"
            outages.record(self.config.home, "oversized", detail)
        suspects = write.suspects(book, rel, edit.first_look())
        before, after = edit.resolve() if suspects else (None, None)
        if after is None:
            return []
        read_as = ""
        if isinstance(edit, NotebookCell):
            read_as = ".md" if edit.cell_type == "markdown" else ".py"
        found = write.violations(book, suspects, rel, before, after, read_as)
        if edit.source != edit.path:
            renamed = write.violations(book, suspects, rel, None, "")
            found += [each for each in renamed if each.option.lower() not in edit.source.lower()]
        elsewhere = "\n".join(other.removed for other in edits if other is not edit)
        return [(book, rel, each) for each in write.really_new(found, _new_part(path), elsewhere)]

    def _scope_holding(self, folder: str) -> Scope:
        """The project that a folder belongs to. Outside git, the nearest with a vault."""
        if checkout := find_checkout(folder):
            return (
                self.scope
                if checkout == self.scope.project.checkout
                else Scope(self.config, checkout)
            )
        above = folder
        while above != self.scope.project.checkout:
            if (scope := Scope(self.config, above)).project_vault.exists:
                return scope
            above, name = os.path.split(above)
            if not name:
                return Scope(self.config, folder)
        return self.scope

    def _refuse(self, blocks: list[tuple[Rulebook, str, Violation]]) -> str:
        from epitype.events import refusals

        first_by_card = {
            found.rule.path: (book, rel, found) for book, rel, found in reversed(blocks)
        }
        for book, rel, found in first_by_card.values():
            self._log(book, "write_block", found, rel)
        _, rel, first = blocks[0]
        place = f"{clip(rel, 120)}:{first.line}" if first.line else f"the file {clip(rel, 120)}"
        cause = (
            f"Epitype refused this write: {place} adds {clip(first.option, 60)}, "
            "which a settled decision rejects."
        )
        rules = list({found.rule.path: found.rule for _, _, found in blocks}.values())
        return refusals.against(self.config, cause, rules, "write it in line with the ruling.")

    def _log(self, book: Rulebook, kind: str, found: Violation, rel: str = "") -> None:
        from epitype.gates import log

        subject = {"decision": found.rule.key, "filename": rel.rpartition("/")[2]}
        if found.waiver:
            kind, subject["waiver"] = "waiver_use", found.waiver.rel
        log.record(book.vault_of(found.rule), self.event, kind, "forbidden", found.text, **subject)

    def advice(self) -> str:
        book, advice = self._book(self.scope), Context(self.config)
        once_by_card = {
            found.rule.path: (each, rel, found) for each, rel, found in reversed(self._passed)
        }
        for each, rel, found in once_by_card.values():
            self._log(each, "write_note", found, rel)
            self._warn(advice, "write", found)
        for found in self._shell_violations(book):
            self._log(book, "shell_note", found)
            self._warn(advice, "command", found)
        for scar in self._scars(book):
            mark, state = f"tool:{scar.path}", checksum(scar.text)
            if self.session.shown.get(mark) != state and advice.add(*context.in_full(scar)):
                self.session.shown[mark] = state
        return str(advice)

    def _shell_violations(self, book: Rulebook) -> list[Violation]:
        command = self.event.command
        # Codex reports a lone `apply_patch` heredoc a second time, as a patch.
        if not command or command.partition("\n")[0].split("&&")[-1].lstrip().startswith(
            "apply_patch"
        ):
            return []
        found = write.shell_violations(book, command)
        for rule in book.decisions.values():
            if rule.deny_commands and all(violation.rule is not rule for violation in found):
                from epitype.gates.scars import denies_command

                if denies_command(rule, command):
                    found.append(
                        Violation(rule, "a denied command", command, 0, book.waiver_for(rule))
                    )
        return found

    def _scars(self, book: Rulebook) -> list[Rule]:
        if not book.scars:
            return []
        from epitype.gates import scars

        return scars.matching(book, self.event)

    @staticmethod
    def _warn(advice: Context, what: str, found: Violation) -> None:
        if found.waiver is None:
            warning = (
                f"This {what} uses {clip(found.option, 60)}, "
                "against a decision. It was not stopped."
            )
            advice.add(warning, *context.in_full(found.rule))
