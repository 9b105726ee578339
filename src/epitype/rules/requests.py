"""The rejected options that the owner asks for, or about. A reply that obeys is not blocked."""

from epitype.rules.rulebook import Rulebook


def in_prompt(book: Rulebook, prompt: str) -> dict[str, list[str]]:
    """The entries, by the key of their decision."""
    requested: dict[str, list[str]] = {}
    for rule, entries in book.mentions_in(prompt):
        from epitype.language.owner import asks_for
        from epitype.language.terms import Term

        if asked := [entry for entry in entries if asks_for(prompt, Term(entry))]:
            requested[rule.key] = asked
    return requested
