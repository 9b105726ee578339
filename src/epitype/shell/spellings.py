"""A pattern's ordinary spellings, for a host whose rules compare only text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product
from string import ascii_letters, ascii_lowercase

from epitype.shell import command_patterns, programs
from epitype.shell.invocation import Invocation

_MOST_FLAGS = 2  # whose orders and spellings are multiplied out


def of(pattern: str, is_denied: bool) -> list[str]:
    """The first is the pattern itself, unless that stands for a package."""
    words = command_patterns.words_of(pattern)
    call = Invocation(words)
    if words[-1] == command_patterns.PACKAGE:
        letters = ascii_letters if "pip" in words else f"{ascii_lowercase}@"
        return [" ".join([*words[:-1], f"{letter}*"]) for letter in letters]
    if words != pattern.split() or not call.key or call.launched:
        return [pattern]
    found = [pattern, *([] if "*" in pattern else _with_flags_respelled(call))]
    # A denied `git -* push` alone would stop `git -C dir stash push` too.
    if (
        call.family == "git"
        and words[1:2] == call.arguments[:1] != []
        and (words[2:] or not is_denied)
    ):
        found.append(" ".join(["git", "-*", *words[1:]]))
    return list(dict.fromkeys(found))


def _with_flags_respelled(call: Invocation) -> Iterator[str]:
    at = [at for at, word in enumerate(call.words) if word[:1] == "-"]
    has_values = any(value for _, value in call.flags)
    if not 0 < len(call.flags) <= _MOST_FLAGS or has_values or at[-1] - at[0] >= len(at):
        return
    head, given = " ".join(call.words[: at[0]]), " ".join(call.words[at[0] : at[-1] + 1])
    rest = call.words[at[-1] + 1 :]
    for order in permutations(call.row.spellings(flag) for flag, _ in call.flags):
        for flags in product(*order):
            yield " ".join([head, *flags, *rest])
            if not call.inherits(programs.WHOLE_FLAGS) and all(len(flag) == 2 for flag in flags):
                joined = "-" + "".join(flag[1] for flag in flags)
                yield " ".join([head, joined, *rest])
                yield from [] if rest else [f"{head} {joined}*"]  # with further letters
    if rest:
        return
    if call.inherits(programs.MESSAGE):  # after the message, and not in it
        yield from (f"{head} *{quote} {given}" for quote in "\"'")
    else:
        yield f"{head} * {given}"
