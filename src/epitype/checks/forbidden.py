"""`forbidden`: an option that must not be used, such as a package or a call."""

from __future__ import annotations

from epitype.bans import added, in_commands, names, replies
from epitype.base.startup import Iterator
from epitype.base.text import clip
from epitype.checks.check import BLOCK, NOTE, PASS, Check, Judgement, Option
from epitype.language import keywords, patterns, stance
from epitype.language.terms import Term
from epitype.rules.change import Change
from epitype.rules.model import Rule
from epitype.vault.card import Card


class Forbidden(Check):
    field = "forbidden"
    shows_in = "files"
    follows_ruling = True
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

    def entries_of(self, card: Card) -> list[str]:
        """`forbidden: a, b` without brackets can only mean two terms."""
        field = card.frontmatter.fields.get(self.field)
        if field and isinstance(field.value, str):
            listed = field.value.replace("，", ",").replace("、", ",").split(",")
            if all(map(patterns.is_plain, listed)):
                return [part.strip() for part in listed]
        return card.items(self.field)

    def problem(self, entry: str) -> str | None:
        return patterns.problem(entry)

    def doubt(self, entry: str) -> tuple[str, str, str] | None:
        if entry.endswith("++") and patterns.is_plain(entry[:-2]):
            message = f"`{entry}` is a regex that matches every `{entry[-3]}`"
            return "unescaped-literal", message, f"write '{entry[:-2]}\\+\\+'"
        return None

    def needles(self, entry: str) -> list[str]:
        return keywords.of_entry(entry) + names.covered_by(Term(entry))

    def label(self, entry: str) -> str:
        return patterns.label(entry)

    def as_argument(self, entry: str) -> str:
        literal = patterns.label(entry)
        is_literal = patterns.from_literal(literal) == entry
        return f"--forbid={literal}" if is_literal else f"--forbid-regex={entry}"

    def carried(self, old: list[str], ruling: str, allow: list[str]) -> list[str]:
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

    def describe(self, rule: Rule, named: str) -> str:
        return f"writes and replies that use {named}"

    def caveats(self, rule: Rule, checkout: str) -> Iterator[str]:
        for term in map(Term, rule.entries(self.field)):
            if coverage := names.coverage(term):
                yield coverage
            if any(not stance.rejects(rule.text, [span]) for span in term.find(rule.text)):
                yield (
                    f"The rule's text names {term.label}, which is forbidden. "
                    "If it should not be, decide again with --allow."
                )

    def judge_change(self, rule: Rule, entries: list[str], change: Change) -> Iterator[Judgement]:
        before, after = change.texts()
        if after is None:
            return
        old_name = change.write.source.lower() if change.is_renamed else ""
        for term in map(Term, entries):
            in_name = [
                use
                for use in (added.added_uses(change.rel, None, "", term) if change.new_name else ())
                if use.matched in change.new_name and use.matched.lower() not in old_name
            ]
            in_text = [
                use
                for use in added.added_uses(change.read_as, before or "", after, term)
                if not change.batch.excuses(f"{rule.key} {term.entry}", use.text)
            ]
            for use in in_name + in_text:
                yield Judgement(
                    f"adds {clip(use.matched, 60)}", use.matched, use.text, line=use.line
                )
            if not in_text and added.is_too_much(change.read_as, after, term, before):
                why = f"names {clip(term.label, 60)} too often: {added.MAX_JUDGED:,} were checked"
                yield Judgement(why, term.label, outcome=NOTE)

    def mentions(self, rule: Rule, entries: list[str], change: Change) -> Iterator[Judgement]:
        for term in map(Term, entries):
            for use, why in added.mentions_in(change.read_as, change.texts()[1] or "", term):
                yield Judgement(why, use.matched, use.text, line=use.line, outcome=PASS)

    def watches(self, entries: list[str], rel: str, by_hand: bool) -> bool:
        return True

    def judge_command(self, rule: Rule, entries: list[str], script: str) -> Iterator[Judgement]:
        for term in map(Term, entries):
            if piece := in_commands.shell_use(script, term):
                yield Judgement(f"uses {clip(term.label, 60)}", term.label, piece)

    def judge_reply(
        self, rule: Rule, entries: list[str], reply: str, requested: list[str]
    ) -> Iterator[Judgement]:
        covers = rule.covers if rule.paths or rule.except_paths else None
        for mention in replies.read(reply, list(map(Term, entries)), covers):
            outcome = {replies.USE: BLOCK, replies.UNCLEAR: NOTE}.get(mention.verdict, PASS)
            why = mention.why
            if any(patterns.is_same_option(mention.term.entry, other) for other in requested):
                outcome, why = PASS, "the owner asked for it in this turn"
            yield Judgement(why, mention.option, mention.clause, outcome=outcome)


CHECK = Forbidden()
