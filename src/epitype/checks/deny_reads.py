"""`deny_reads`: files that the hosts' own rules keep an agent from reading."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, NamedFiles

_HELP = "a glob of files that the hosts' own rules keep from being read"


class DenyReads(NamedFiles, Check[Entries]):
    name = "deny_reads"
    options = (Option("--deny-read", "GLOB", name, _HELP),)
    example = "read {}"

    def describe(self, named: str) -> str:
        return f"reading {named}"

    def judge_access(self, value: Entries, rel: str) -> Iterator[Evidence]:
        if glob := self.matching(value, rel):
            yield Evidence(f"reads {rel}", glob)


CHECK = DenyReads()
