"""`forbidden`: an option that must not be used, such as a package or a call."""

from __future__ import annotations

import os

from epitype.bans import added, in_commands, names, replies
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.base.text import clip
from epitype.checks.check import BROKEN, KEPT, UNKNOWN, Check, Evidence, Said
from epitype.fields.field import Option
from epitype.fields.lists import Entries, ListField
from epitype.language import keywords, patterns, stance
from epitype.language.terms import Term
from epitype.turns.change import BY_PROGRAM, Change
from epitype.vault.card import Card

if TYPE_CHECKING:
    from epitype.turns.world import World


class Forbidden(ListField, Check[Entries]):
    name = "forbidden"
    ignores_case = True
    options = (
        Option(
            "--forbid",
            "TERM",
            "forbid",
            "a rejected option, taken literally",
            patterns.from_literal,
        ),
        Option(
            "--forbid-regex",
            "RE",
            "forbid_regex",
            "a rejected option, as a Python regex",
            patterns.from_regex,
        ),
    )
    fix = "escape literal punctuation with a backslash, or give literal text to --forbid"
    follows_ruling = True
    blames = (*Check.blames, BY_PROGRAM)  # a package manager adds what it is told to

    def written_in(self, card: Card) -> list[str]:
        """`forbidden: a, b` without brackets can only mean two terms."""
        field = card.frontmatter.fields.get(self.name)
        if field and isinstance(field.value, str):
            listed = field.value.replace("，", ",").replace("、", ",").split(",")
            if all(map(patterns.is_plain, listed)):
                return [part.strip() for part in listed]
        return card.items(self.name)

    def problem(self, entry: str) -> str | None:
        return patterns.problem(entry)

    def doubts(self, card: Card) -> Iterator[tuple[str, str, str]]:
        yield from super().doubts(card)
        for entry in self.read(card):
            if entry.endswith("++") and patterns.is_plain(entry[:-2]):
                message = f"`{entry}` is a regex that matches every `{entry[-3]}`"
                yield "unescaped-literal", message, f"write '{entry[:-2]}\\+\\+'"

    def keywords(self, entry: str) -> list[str]:
        return keywords.of_entry(entry) + names.covered_by(Term(entry))

    def label(self, entry: str) -> str:
        return patterns.label(entry)

    def flags(self, value: Entries) -> list[str]:
        return [
            f"--forbid={literal}"
            if patterns.from_literal(literal := patterns.label(entry)) == entry
            else f"--forbid-regex={entry}"
            for entry in value
        ]

    def carried(self, old: Entries, ruling: str, allow: list[str]) -> Entries:
        """A ban ends if the new ruling chooses that option, and its namesakes' bans end with it."""

        def is_chosen(entry: str) -> bool:
            named = names.Ban(Term(entry)).named_in(ruling)
            return any(stance.chooses(ruling, name.find(ruling)) for name in named)

        def is_lifted(entry: str) -> bool:
            spans = Term(entry).find(ruling)
            is_rejected = stance.rejects(ruling, spans) and not stance.chooses(ruling, spans)
            lifted = allowed if is_rejected else allowed + chosen
            return any(patterns.is_same_option(entry, other) for other in lifted)

        allowed = [*allow, *map(patterns.from_literal, allow)]
        chosen = list(filter(is_chosen, old))
        return [entry for entry in old if not is_lifted(entry)]

    def describe(self, named: str) -> str:
        return f"using or proposing {named}"

    def caveats(self, value: Entries, ruling: str, checkout: str) -> Iterator[str]:
        for term in map(Term, value):
            if coverage := names.coverage(term):
                yield coverage
            if any(not stance.rejects(ruling, [span]) for span in term.find(ruling)):
                yield (
                    f"The rule's text names {term.label}, which is forbidden. "
                    "If it should not be, decide again with --allow."
                )

    def judge_write(self, value: Entries, change: Change, world: World) -> Iterator[Evidence]:
        before, after = change.texts()
        if after is None:
            return
        new_name = _new_name(change, world)
        old_name = change.write.source.lower() if change.is_renamed else ""
        for term in map(Term, value):
            in_name = [
                use
                for use in (added.added_uses(change.rel, None, "", term) if new_name else ())
                if use.matched in new_name and use.matched.lower() not in old_name
            ]
            in_text = added.added_uses(change.read_as, before or "", after, term)
            for use in in_name + in_text:
                yield Evidence(
                    f"adds {clip(use.matched, 60)}", use.matched, use.text, line=use.line
                )
            if not in_text and added.is_too_much(change.read_as, after, term, before):
                why = f"names {clip(term.label, 60)} too often: {added.MAX_JUDGED:,} were checked"
                yield Evidence(why, term.label, result=UNKNOWN)

    def explain_write(self, value: Entries, change: Change) -> Iterator[Evidence]:
        for term in map(Term, value):
            for use, why in added.mentions_in(change.read_as, change.texts()[1] or "", term):
                yield Evidence(why, use.matched, use.text, line=use.line, result=KEPT)

    def judge_command(self, value: Entries, script: str) -> Iterator[Evidence]:
        for term in map(Term, value):
            if piece := in_commands.shell_use(script, term):
                yield Evidence(f"uses {clip(term.label, 60)}", term.label, piece)

    def judge_reply(self, value: Entries, said: Said) -> Iterator[Evidence]:
        results = {replies.USE: BROKEN, replies.UNCLEAR: UNKNOWN}
        mentions = list(replies.read(said.text, list(map(Term, value)), said.covers))
        requested = said.requested() if any(m.verdict in results for m in mentions) else []
        for mention in mentions:
            result, why = results.get(mention.verdict, KEPT), mention.why
            if any(patterns.is_same_option(mention.term.entry, other) for other in requested):
                result, why = KEPT, "the owner asked for it in this turn"
            yield Evidence(why, mention.option, mention.clause, result=result)


def _new_name(change: Change, world: World) -> str:
    """The end of the file's path that did not exist before."""
    if change.texts()[0] is not None and not change.is_renamed:
        return ""
    parts, folder, count = change.rel.split("/"), os.path.dirname(change.path), 1
    while count < len(parts) and not world.had_folder(folder):
        folder, count = os.path.dirname(folder), count + 1
    return "/".join(parts[-count:])


CHECK = Forbidden()
