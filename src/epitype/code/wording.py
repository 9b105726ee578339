"""The words with which names, messages and headings turn an option away."""

from __future__ import annotations

_SEPARATORS = str.maketrans(dict.fromkeys('!"#$%&()*+,-./:;<=>?@[\\]^_`{|}~', " ") | {"'": ""})

_BAN_WORDS = frozenset(
    """ban bans banned forbid forbids forbidden disallow disallowed deny denied denylist blocklist
    blacklist blacklisted blocked restricted prohibited rejected unsupported unwanted illegal
    ignore ignores ignored ignorelist exclude excludes excluded exclusion exclusions depguard
    forbidigo gomodguard avoid obsolete conflicts stray""".split()
)
_LEAVING_WORDS = frozenset(
    """no not non without never remove removes removed removal drop drops dropped delete purge
    uninstall block blocks reject rejects refuse refuses prevent prevents replace replaces ban
    forbid forbids disallow disallows deny""".split()
)
_REJECTS_WHAT_FOLLOWS = (
    *("not use", "not using", "not run", "not import", "not add", "not install", "not commit"),
    *("not depend on", "not allow", "not accept", "not support", "not contain", "not be a"),
    *("dont use", "dont run", "dont import", "dont add", "dont install", "doesnt use"),
    *("doesnt import", "doesnt depend on", "no dependency on", "has no", "free of", "without"),
    *("never use", "never uses", "never run", "never import", "never imports", "stop using"),
    *("no longer use", "no longer uses", "no longer support", "no longer supports", "no more"),
    *("instead of", "rather than", "away from", "moved off", "moved from", "migrated from"),
    *("migrate from", "migrating from", "migration from", "migrated off", "switched from"),
    *("ported from", "formerly", "previously", "replaces", "replaced", "dropped", "avoid"),
    *("rejects", "refuses", "forbids", "bans", "disallows", "never", "not", "not a", "never a"),
)
_REJECTS_WHAT_PRECEDES = (
    *("not allowed", "not permitted", "not supported", "not used", "not accepted", "not be used"),
    *("isnt allowed", "isnt supported", "isnt used", "arent allowed", "no longer", "unsupported"),
    *("is banned", "are banned", "is forbidden", "are forbidden", "is prohibited", "is disallowed"),
    *("are prohibited", "was removed", "been removed", "was replaced", "been replaced"),
    *("was dropped", "is deprecated", "was retired", "not be committed", "please use"),
)
_CHINESE_REJECTIONS = """禁止 禁用 不要 不得 不可 不能用 不允許 不允许 不准 請勿 请勿 不再
    不使用 不依賴 不依赖 不含 不包含 不應 不应 拒絕 拒绝 不支援 不支持 已移除 已停用
    已棄用 已弃用 而非 而不是""".split()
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


def message_rejects(head: str, tail: str) -> bool:
    """True for "never use X" or "X is not allowed", but not for "could not reach X"."""
    before, after = words_of(head)[-8:], words_of(tail)[:8]
    while before[-1:] in (["the"], ["any"], ["or"], ["npm"]):
        before.pop()
    leading, trailing = " " + " ".join(before), f" {' '.join(after)} "
    return (
        any(leading.endswith(" " + phrase) for phrase in _REJECTS_WHAT_FOLLOWS)
        or any(f" {phrase} " in trailing for phrase in _REJECTS_WHAT_PRECEDES)
        or ("use" in after and "instead" in after)
        or any(phrase in head[-12:] or phrase in tail[:12] for phrase in _CHINESE_REJECTIONS)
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
