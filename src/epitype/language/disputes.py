"""Whether the owner says that a block was wrong."""

from epitype.language import prose
from epitype.language.own_words import own_words
from epitype.language.phrases import Phrases, form_of

_WRONG = Phrases(
    """false positive, false-positive, false alarm, wrongly blocked, blocked wrongly,
    wrong block, block is wrong, block was wrong, block was a mistake, blocked by mistake,
    should not have been blocked, should not have blocked, should not be blocked,
    epitype is wrong, epitype got it wrong, rule does not apply, rule misfired""",
    "误判 误报 误挡 误拦 挡错 拦错 不该挡 不该拦 不应该挡 不应该拦",
)
_DOUBTS = Phrases(
    """not, no, never, if, whether, unless, maybe, might, | is, | was, | why, fix, reduce, avoid,
    says, said, test, tests, linter, scanner""",
    "不是 不算 没有 并非 如果 是否 可能 避免 减少 修",
)
_NOT_A_CLAIM = Phrases("rate, rates, in the, from the", "吗 率")


def disputes_block(prompt: str) -> bool:
    """True for "that's a false positive, go ahead", unless it is negated, asked or quoted."""
    text = prose.own_prose(own_words(prompt[:2000]))
    for start, end in prose.sentences(text):
        form = form_of(text[start:end])
        before, found, after = _WRONG.erase(form).partition(" _ ")
        rest, _, later = after.partition("|")
        is_asked = prose.is_question(text[start:end]) and len(later.split()) < 3
        clause = f" |{before.rpartition('|')[2]} "
        if found and not (
            is_asked or _DOUBTS.occur_in(clause) or _NOT_A_CLAIM.occur_in(f" {rest}")
        ):
            return True
    return False
