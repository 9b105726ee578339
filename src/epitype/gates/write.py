"""The write gate: uses of a rejected option that a write or a shell command adds."""

from __future__ import annotations

from epitype.base.deadline import PatternTimeout
from epitype.base.text import lower
from epitype.language.terms import Term
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook

MAX_WRITE_CHARS = 8 * 1024 * 1024

Suspects = list[tuple[Rule, list[Term]]]


class Violation:
    """`line` is 0 if the file's name is the use. `waiver` is the grant that lifts the rule."""

    def __init__(
        self, rule: Rule, option: str, text: str, line: int = 0, waiver: Rule | None = None
    ) -> None:
        self.rule = rule
        self.option = option
        self.text = text
        self.line = line
        self.waiver = waiver

    @property
    def blocks(self) -> bool:
        return not self.rule.warns and self.waiver is None


def applies_to(rule: Rule, rel: str) -> bool:
    if not (rule.paths or rule.except_paths):
        return True
    from epitype.base.globs import matches_any

    return (not rule.paths or matches_any(rule.paths, rel)) and not matches_any(
        rule.except_paths, rel
    )


def suspects(book: Rulebook, rel: str, added: str) -> Suspects:
    """The decisions worth a closer look for this file. Usually there are none."""
    found = book.suspects(lower(f"{rel}\n{added[:MAX_WRITE_CHARS]}"))
    return [(rule, terms) for rule, terms in found if applies_to(rule, rel)]


def violations(
    book: Rulebook,
    candidates: Suspects,
    rel: str,
    before: str | None,
    after: str,
    read_as: str = "",
) -> list[Violation]:
    """Each use that turning `before` into `after` adds. `read_as` overrides the file type."""
    from epitype.code.added import added_uses

    found: list[Violation] = []
    for rule, terms in candidates:
        waiver = book.waiver_for(rule, rel)
        for term in terms:
            try:
                uses = added_uses(rel + read_as, before, after, term)
            except PatternTimeout:
                book.disable(rule, term.entry)
                continue
            found += [Violation(rule, use.matched, use.text, use.line, waiver) for use in uses]
    return sorted(found, key=lambda violation: violation.line)


def really_new(found: list[Violation], new_part: str, removed_elsewhere: str) -> list[Violation]:
    """Without lines that the same change takes out of another file, and without a name that
    lies outside `new_part`, the part of the path that did not exist before."""
    moved = {"".join(line.split()) for line in removed_elsewhere.splitlines()}
    return [
        each
        for each in found
        if ("".join(each.text.split()) not in moved if each.line else each.option in new_part)
    ]


def shell_violations(book: Rulebook, command: str) -> list[Violation]:
    """For each decision, the part of `command` that runs, installs or writes a rejected option."""
    command = command[:MAX_WRITE_CHARS]
    found: dict[str, Violation] = {}
    for rule, terms in book.suspects(lower(command)):
        from epitype.code.shell import shell_use

        for term in terms:
            try:
                if rule.key not in found and (piece := shell_use(command, term)):
                    found[rule.key] = Violation(rule, term.label, piece, 0, book.waiver_for(rule))
            except PatternTimeout:
                book.disable(rule, term.entry)
    return list(found.values())
