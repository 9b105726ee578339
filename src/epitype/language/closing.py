"""What the reply that closes a turn says: that it needs an answer, or that the tests fail."""

from __future__ import annotations

from epitype.language import prose
from epitype.language.phrases import Phrases, form_of

_CLOSING_SENTENCES = 8  # a question may be followed by the options to choose from

_REQUESTS_FOR_AN_ANSWER = Phrases(
    """let me know which, let me know whether, tell me which, tell me whether, tell me what,
    tell me how, i need you to, i need your, waiting for your, before i proceed,
    before i continue, before i go on, once you confirm, | can you confirm""",
    "请确认 请告诉我 请选 请提供 需要你 等你 请问",
)
_PLEASANTRIES = Phrases(
    """anything else, something else, what next, what is next, work on next, do next, make sense,
    any questions, other questions, do you think |, that help, look good, sound good""",
    "还有什么 还有其他 还有别的 其他需要 其它需要",
)
_OFFERS = Phrases(
    """want me to, like me to, need me to, would you like, shall i, shall we, should i,
    can i help, | ready to, | ready for, | want to, | want a""",
    "需要我 要我 要不要 是否需要 是否要",
)
# Whoever offers one of these holds the work to be finished.
_HANDING_IN = Phrases("commit, push, pr, pull request, merge, ship", "提交 推送")
_MORE = Phrases("also, too, as well, run the tests, run them", "也 顺便")
_LEAVE_TO_GO_ON = Phrases("go ahead, proceed, continue", "继续")
_CHOICES = Phrases("or, which", "还是 哪")
_DONE = Phrases(
    """| done, is done, all done, all set, all good, is complete, finished, is ready, now,
    pass |, passes, passing, fixed, added, updated, implemented, created, removed, renamed,
    changed, refactored, i have made""",
    "完成 好了 已经 已修 已更新 已新增 已添加 搞定 通过",
)

_CHECKS = Phrases(
    """test, tests, suite, spec, specs, check, checks, e2e, pytest, lint, typecheck, build,
    pre-existing, preexisting, unrelated, remain, remains, remaining, still, passed""",
    "测试 用例 检查 仍",
)
_FAILING = Phrases(
    """fail, fails, failed, failing, failure, failures, is red, are red, still red, are broken,
    not pass, not passing, times out, timed out, not compile""",
    "失败 未通过 没通过 不通过 没过 没有通过",
)
_NOT_FAILING = Phrases(
    """0 fail, 0 failed, 0 failing, 0 failures, zero failures, none fail, none failed, not fail,
    without failures, nothing fails, no longer fail, no longer fails, no longer failing,
    fail | 0, failed | 0, failures | 0, would fail, should fail, will fail, to fail""",
    "0失败 0个失败 没有失败 无失败 不再失败",
)
# A failure that is mended, denied or only supposed, in the clause that names it.
_NOT_NOW = Phrases(
    """fixed, fixes, fix, resolved, resolves, previously, previously-failing, was failing,
    were failing, now pass, now passes, pass now, passes now, | no, with no, are no, has no, if,
    added, adds, add, covers, before""",
    "修复 修好 解决 之前 原先 如果",
)
_STILL = Phrases("still, remain, remains, not fix, not fixed, pre-existing", "仍 还有 还是 未修")
_ALL_PASS = Phrases(
    "now pass, now passes, pass now, passes now, now green, all pass, tests pass, all green",
    "全部通过 都通过 现在通过",
)
_COULD_NOT_RUN = Phrases(
    """could not run, can not run, unable to run, not able to run, could not be run,
    can not be run""",
    "无法运行 无法执行 没法跑 跑不了 未能运行 不能运行",
)


def asks_owner(reply: str) -> bool:
    """Whether the agent stops for an answer. An offer of more, once the work is done, is none."""
    said = _sentences(prose.own_prose(reply)[-4000:])
    is_done = any(_DONE.occur_in(form_of(each)) for each in said if not prose.is_question(each))
    is_answered = False  # by the agent itself, in a statement that follows on the same line
    for sentence in reversed(said[-_CLOSING_SENTENCES:]):
        form = form_of(sentence)
        is_answered = is_answered and not sentence.endswith("\n")
        if not prose.is_question(sentence.rstrip()):
            if _REQUESTS_FOR_AN_ANSWER.occur_in(form) or _says_please_confirm(sentence):
                return True
            is_answered = True
        elif not (_is_extra(form, is_done) or (is_answered and _is_rhetorical(form))):
            return True
    return False


def _says_please_confirm(sentence: str) -> bool:
    return sentence.lower().startswith(("please confirm", "please choose", "please provide"))


def _is_rhetorical(form: str) -> bool:
    """A question that the agent goes on from is its own, unless it speaks of who is to act."""
    words = {"you", "your", "i", "me", "we", "should", "which", "or", "你", "您", "我", "哪"}
    return words.isdisjoint(form.split())


def _is_extra(form: str, is_done: bool) -> bool:
    if _PLEASANTRIES.occur_in(form):
        return True
    if not _OFFERS.occur_in(form):
        return False
    if _CHOICES.occur_in(form):  # "Want me to push, or leave it?" decides nothing about the work
        return _HANDING_IN.occur_in(form.partition(" or ")[0]) and " which " not in form
    if _HANDING_IN.occur_in(form) or _MORE.occur_in(form):
        return True
    return is_done and not _LEAVE_TO_GO_ON.occur_in(form)


def discloses_failure(reply: str) -> bool:
    """Whether the reply itself says that tests or a check fail, or could not be run."""
    is_failing = is_firm = False
    for sentence in _sentences(prose.mask_code(reply[-20_000:])):
        form = _NOT_FAILING.erase(form_of(sentence))
        names_check = _CHECKS.occur_in(form) or prose.BORROWED in sentence
        if names_check and _COULD_NOT_RUN.occur_in(form):
            return True
        for clause in (f" |{each}| " for each in form.replace(" but ", " | ").split("|")):
            is_still = _STILL.occur_in(clause) and not _is_mended(clause)
            if names_check and _FAILING.occur_in(clause):
                is_failing = is_failing or is_still or not _NOT_NOW.occur_in(clause)
                is_firm = is_firm or is_still
            elif _ALL_PASS.occur_in(clause) and " other " not in clause:
                is_failing = is_firm  # what came before was the story of the fix
    return is_failing


def _is_mended(clause: str) -> bool:
    return clause.startswith((" | fixed ", " | i fixed ", " | no ", " | resolved "))


def _sentences(text: str) -> list[str]:
    """One that ends its line keeps the newline."""
    return [
        text[start:end] + ("\n" if text[end : end + 3].lstrip(" ").startswith("\n") else "")
        for start, end in prose.sentences(text)
    ]
