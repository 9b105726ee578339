"""Whether a whole message is a plain yes."""

from __future__ import annotations

from epitype.language.phrases import BREAK, Phrases, form_of

_YES = Phrases(
    """yes, y, yeah, yea, yep, yup, ok, k, kk, sure, lgtm, sgtm, go ahead, go for it, go on, go,
    do it, do that, do so, proceed, confirm, confirmed, approve, approved, accept, accepted, agreed,
    i agree, i confirm, i approve, i accept, apply, correct, right, exactly, fine, alright,
    all right, of course, sounds good, looks good, looks right, ship it, +1, affirmative, oui, ja,
    si, sí, sim, да""",
    """好 可以 行 是 对 嗯 确认 确定 同意 没问题 没错 批准 接受 就这样 就这么办 照做 当然 はい""",
)
_COURTESY = Phrases(
    "thanks, thank you, thx, ty, great, perfect, good, that is, to me, it, them, all, both, and",
    "的 啊 吧 啦 呀 喔 哦 了 谢谢 请 全部 都",
)
_THUMBS = str.maketrans(dict.fromkeys("👍✅👌", " yes "))
_LONGEST = 200


def named_in_yes(message: str, keys: list[str]) -> list[str] | None:
    """Those of `keys` that a yes names, as in "yes orders-db". None if the message is no yes."""
    if len(message) > _LONGEST or "```" in message or any(mark in message for mark in '?？>"“~'):
        return None
    words = form_of(message.translate(_THUMBS)).replace(BREAK, " ").split()
    rest, named = f" {BREAK} {' '.join(words)} ", []
    for key in sorted(keys, key=len, reverse=True):
        spelled = " ".join(form_of(key).replace(BREAK, " ").split())
        for name in (spelled, spelled.replace("-", " ")):
            if f" {name} " in rest:
                rest = rest.replace(f" {name} ", " ")
                named.append(key)
    is_yes = False
    while rest.strip(f" {BREAK}"):
        is_yes = is_yes or _YES.open(rest)
        if not (rest := _YES.after(rest) or _COURTESY.after(rest)):
            return None
    # What `form_of` drops, such as a thumb turned down, may say the opposite.
    has_symbols = any(
        ord(char) > 0x2600 and not char.isalnum() and char not in "👍✅👌🙏。，！、\ufe0f"
        for char in message
    )
    return named if is_yes and not has_symbols else None
