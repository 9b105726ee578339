"""Whether a whole message is a plain yes."""

from __future__ import annotations

from epitype.language.phrases import BREAK, Phrases, form_of

_YES = Phrases(
    """yes, y, yeah, yea, yep, yup, ok, k, kk, sure, lgtm, sgtm, go ahead, go for it, go,
    do it, do that, do so, proceed, confirm, confirmed, approve, approved, accept, accepted, agreed,
    i agree, i confirm, i approve, i accept, apply, correct, right, exactly, fine, alright,
    all right, of course, sounds good, looks good, looks right, ship it, +1, affirmative, oui, ja,
    si, sí, sim, да, sure thing, that works, works for me, fine by me, lets do it, make it so, aye,
    ack, certainly, adopt them, adopt it, record it, share it, share them""",
    """好 可以 行 是 对 嗯 确认 确定 同意 没问题 没错 批准 接受 就这样 就这么办 照做 当然 はい""",
)
_COURTESY = Phrases(
    """thanks, thank you, thx, ty, great, perfect, good, cool, that is, to me, it, them, all,
    to all, both, and, retire it, drop it, waive it, change it, why not""",
    "的 啊 吧 啦 呀 喔 哦 了 谢谢 请 全部 都",
)
# Made of the same words, and no yes: sarcasm, "by the way", "enough".
_NO_YES = Phrases("yeah right, yeah | right", "|对了| |好了 |行了")
_ALONE = ("absolutely", "definitely", "please do")  # in a sentence they are mere emphasis
_THUMBS = str.maketrans(dict.fromkeys("👍✅👌", " yes "))
_FRIENDLY = "👍✅👌🙏🙂😊。，！、\ufe0f🏻🏼🏽🏾🏿"
_LONGEST = 200


def named_in_yes(message: str, keys: list[str]) -> list[str] | None:
    """Those of `keys` that a yes names, as in "yes orders-db". None if the message is no yes."""
    if len(message) > _LONGEST or "```" in message or any(mark in message for mark in '?？>"“~'):
        return None
    if message.lower().strip(" \n.!") in _ALONE:
        return []
    form = form_of(message.translate(_THUMBS))
    if _NO_YES.occur_in(form) or any(mark in message for mark in ("...", "…", ":(")):
        return None
    words = form.replace(BREAK, " ").split()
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
        ord(char) > 0x2600 and not char.isalnum() and char not in _FRIENDLY for char in message
    )
    return named if is_yes and not has_symbols else None
