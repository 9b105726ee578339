"""What the reply that closes a turn says: that it needs an answer, or that the tests fail."""

from __future__ import annotations

from epitype.language import prose
from epitype.language.phrases import Phrases, form_of

_CLOSING_SENTENCES = 8  # a question may be followed by the options to choose from

_REQUESTS_FOR_AN_ANSWER = Phrases(
    """let me know which, let me know whether, tell me which, tell me whether, tell me what,
    tell me how, i need you to, i need your, waiting for your, before i proceed,
    before i continue, before i go on, once you confirm, | type |, → type |, | reply with""",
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
_HANDING_IN = Phrases(
    "to commit, i commit, to push, i push, to merge, a pr, the pr, a pull request", "提交 推送"
)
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
    """test, tests, suite, spec, specs, check, checks, e2e, pytest, rspec, phpunit,
    xcodebuild, build, lint, typecheck, pre-existing, preexisting, unrelated, remain, remains,
    remaining, still, passed, pass""",
    "测试 用例 检查 仍",
)
_FAILING = Phrases(
    """fail, fails, failed, failing, failure, failures, is red, are red, still red, are broken,
    is broken, not pass, not passing, not compile, error out, errors out, timed out, crash on""",
    "失败 未通过 没通过 不通过 没过 没有通过",
)
_NONE_FAILING = Phrases(
    """0 fail, 0 failed, 0 failing, 0 failures, 0 test failures, not fail, fail | 0, failed | 0,
    failures | 0, to fail, failure case, failure cases, failure path, failure mode, on failure,
    fail fast, fails fast""",
    "0失败 0个失败 没有失败 无失败 不再失败",
)
# Before the word for failing, these deny it, suppose it or put it in the past.
_NOT_NOW = Phrases(
    """no, none, zero, neither, nothing, without, if, when, whether, would, should, will, could,
    fix, fixed, fixes, resolved, previously, previously-failing, added, verified,
    confirmed, asserts, covers""",
    "修复 修好 解决 之前 原先 如果 没有测试",
)
_MENDED = Phrases(
    """now pass, now passes, pass now, passes now, now green, all pass, tests pass, all green,
    is fixed, are fixed, now fixed, before the fix, without the fix, pre-fix""",
    "全部通过 都通过 现在通过 已修复",
)
_STILL = Phrases(
    "still, remain, remains, remaining, only, except, pre-existing, unrelated, already",
    "仍 还有 还是 无关",
)
_COULD_NOT_RUN = Phrases(
    """could not run, can not run, unable to run, not able to run, could not be run,
    can not be run, not able to get, could not get, could not verify, not run because""",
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
    is_failing = False
    for sentence in _sentences(prose.mask_code(reply[-20_000:])):
        form = _NONE_FAILING.erase(form_of(sentence))
        if _COULD_NOT_RUN.occur_in(form) and (_CHECKS.occur_in(form) or prose.BORROWED in form):
            return True
        is_mended = _MENDED.occur_in(form) and not (_STILL.occur_in(form) or " but " in form)
        afterwards = form.replace(" passes ", " pass ").rpartition(" pass ")[2]
        if is_mended and not _tells_of_failure(afterwards):
            is_failing = False  # what came before was the story of the fix
        elif _tells_of_failure(form):
            if _STILL.occur_in(form):
                return True
            is_failing = True
    return is_failing


def _tells_of_failure(form: str) -> bool:
    joined = form.replace(" | which ", " which ").replace(" but ", " | ")
    joined = joined.replace(" and ", " | ") if _STILL.occur_in(form) else joined
    for clause in joined.split("|"):
        places = (clause.find(word) for word in _FAILING.spelled(clause.isascii()))
        if (at := min((place for place in places if place >= 0), default=-1)) < 0:
            continue
        subject = clause[:at].split()[-1:] or [""]
        is_counted = subject[0].isdigit() and _CHECKS.occur_in(form)  # "2 failed, 8 passed"
        is_command = prose.BORROWED in subject[0]
        is_about_check = is_counted or is_command or _CHECKS.occur_in(clause)
        is_past = clause[at:].startswith(" failing ") and subject[0] in ("was", "were")
        is_over = is_past and not _STILL.occur_in(form)
        if is_about_check and not (is_over or _NOT_NOW.occur_in(clause[: at + 1])):
            return True
    return False


def _sentences(text: str) -> list[str]:
    """One that ends its line keeps the newline."""
    return [
        text[start:end] + ("\n" if text[end : end + 3].lstrip(" ").startswith("\n") else "")
        for start, end in prose.sentences(text)
    ]
