"""Whether the owner says that a block was wrong."""

from epitype.language import asserted
from epitype.language.phrases import Phrases, form_of

_WRONG_BLOCK = Phrases(
    """false positive, false-positive, false alarm, wrongly blocked, blocked wrongly,
    wrong block, block is wrong, block was wrong, block was a mistake, blocked by mistake,
    should not have been blocked, should not have blocked, should not be blocked,
    epitype is wrong, epitype got it wrong, rule does not apply, rule misfired""",
    "误判 误报 误挡 误拦 挡错 拦错 不该挡 不该拦 不应该挡 不应该拦",
)
_DENIALS = Phrases(
    "not, no, never, fix, reduce, avoid, test, tests, linter, scanner",
    "不是 不算 没有 并非 避免 减少 修",
)
_NOT_A_CLAIM = Phrases("rate, rates, in the, from the", "率")
_OBJECTIONS = Phrases(
    """| wrong |, that is wrong, this is wrong, it is wrong, that was wrong, is not right,
    is incorrect, is a mistake, is nonsense, is silly, is ridiculous, is bogus, that is fine,
    it is fine, this is fine, is allowed, allow it, let it through, anyway |, override, unblock""",
    "不对 错了 放行 没关系",
)
_LONGEST_OBJECTION = 120


def disputes_block(prompt: str) -> bool:
    """True for "that's a false positive, go ahead", unless it is negated or not plain."""
    for line in asserted.plain(prompt[:2000]).split("\n"):
        before, found, after = _WRONG_BLOCK.erase(form_of(asserted.OwnLine(line).text)).partition(
            " _ "
        )
        is_denied = _DENIALS.occur_in(f" {before.rpartition('|')[2]} ")
        if found and not (is_denied or _NOT_A_CLAIM.occur_in(f" {after.partition('|')[0]}")):
            return True
    return False


def may_dispute_block(prompt: str) -> bool:
    """True for "that's wrong", which may be about the block or about the agent's work."""
    form = form_of(prompt) if len(prompt) <= _LONGEST_OBJECTION else ""
    return _OBJECTIONS.occur_in(form) or _WRONG_BLOCK.occur_in(form)
