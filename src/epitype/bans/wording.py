"""The words with which names and headings turn an option away."""

from __future__ import annotations

_SEPARATORS = str.maketrans(dict.fromkeys('!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~', " ") | {"'": ""})

_BAN_WORDS = frozenset(
    """ban bans banned forbid forbids forbidden disallow disallowed deny denied denylist blocklist
    blacklist blacklisted blocked restricted prohibited rejected unsupported unwanted illegal
    ignore ignores ignored ignorelist exclude excludes excluded exclusion exclusions depguard
    forbidigo gomodguard avoid obsolete conflicts stray keywords""".split()
)
_LEAVING_WORDS = frozenset(
    """no not non without never remove removes removed removal drop drops dropped delete purge
    uninstall block blocks reject rejects refuse refuses prevent prevents replace replaces ban
    forbid forbids disallow disallows deny""".split()
)
_BAD_EXAMPLE_WORDS = frozenset(
    """dont never avoid bad wrong incorrect old previously formerly legacy deprecated forbidden
    banned rejected removed replaced""".split()
)


def words_of(text: str) -> list[str]:
    """The lower-case words of prose or of identifiers, in any naming style."""
    words = []
    for word in text.translate(_SEPARATORS).split():
        if not (word.islower() or word.isupper() or word.istitle()):
            word = "".join(
                " " + char if char.isupper() and word[index - 1].islower() else char
                for index, char in enumerate(word)
            )
        words += word.lower().split()
    return words


def names_ban_list(name: str) -> bool:
    """True for `no-restricted-imports`, `BANNED_MODULES`, `paths-ignore` and the like."""
    words = words_of(name)
    return not _BAN_WORDS.isdisjoint(words) or any(
        phrase in " ".join(words) for phrase in ("not allowed", "foreign lock")
    )


def name_rejects(head: str, tail: str) -> bool:
    """True for a name like `remove-X.sh` or `X_to_postgres`, given what stands around X."""
    before = words_of(head)
    return (
        not _LEAVING_WORDS.isdisjoint(before[-2:])
        or before[-1:] in (["from"], ["off"])
        or words_of(tail)[:1] in (["to"], ["removal"], ["ban"], ["banned"], ["removed"])
    )


def introduces_bad_example(prose: str) -> bool:
    """True if the last clause of `prose` announces what not to do, or what was done before."""
    sentence = prose.rstrip().rpartition("\n")[2].rpartition(". ")[2].rpartition(", ")[2]
    words = words_of(sentence)
    if sentence.startswith("#") and len(words) > 3:
        return False  # a long heading names a task: "Remove old build output"
    if words[-1:] == ["instead"] or "now" in words:
        return False
    joined = f" {' '.join(words)} "
    return (
        not _BAD_EXAMPLE_WORDS.isdisjoint(words)
        or words == ["before"]
        or any(phrase in joined for phrase in (" do not ", " used to ", " no longer "))
        or any(mark in sentence for mark in ("❌", "不要", "禁止", "請勿", "请勿", "舊", "旧"))
    ) and " forget " not in joined
