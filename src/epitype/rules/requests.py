"""The rejected options that the owner asks for, or about. A reply that obeys is not blocked."""

from epitype.bans import names
from epitype.language import owner, terms
from epitype.rules.rulebook import Rulebook


def in_prompt(book: Rulebook, prompt: str) -> dict[str, list[str]]:
    """The entries, by the key of their decision."""
    requested: dict[str, list[str]] = {}
    for rule, entries in book.mentions_in(prompt):
        for entry in entries:
            if any(
                owner.asks_for(prompt, name)
                for name in names.Ban(terms.Term(entry)).named_in(prompt)
            ):
                requested.setdefault(rule.key, []).append(entry)
    return requested
