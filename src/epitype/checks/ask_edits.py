"""`ask_edits`: files before whose change the hosts' own rules ask the owner."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, NamedFiles

_HELP = "a glob of files for the hosts to ask about before an edit"


class AskEdits(NamedFiles, Check[Entries]):
    name = "ask_edits"
    options = (Option("--ask-edit", "GLOB", name, _HELP),)
    example = "write {}"
    asks_first = True

    def describe(self, named: str) -> str:
        return f"changing {named} without asking"

    def judge_access(self, value: Entries, rel: str) -> Iterator[Evidence]:
        if glob := self.matching(value, rel):
            yield Evidence(f"changes {rel}, which needs the owner's word first", glob)


CHECK = AskEdits()
