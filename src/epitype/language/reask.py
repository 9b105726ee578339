"""Finding a question that asks the owner to make a settled choice again.

In the phrases, `§` stands for the alias: what the choice is called.
"""

from __future__ import annotations

from epitype.language import prose
from epitype.language.ordinary import is_ordinary
from epitype.language.phrases import Phrases, form_of
from epitype.language.terms import find_words

_MOST_READ = 20_000  # characters, from the end: that is where an agent asks

_ARTICLES = Phrases("a §, an §, the §, your §, our §, kind of §, sort of §, type of §")
# After any other word, the question is about some part of it: "which § version".
_WHOLE = Phrases(
    """§ |, § do, § does, § would, § should, § shall, § will, § are, § is, § you, § we, § to, § for,
    § be, § in mind, § and, § or, § yet, § up, § i, § am, § before, § of choice, § preference,
    § preferences, § decision, § choice, § in this, § done, § handled""",
    "§| §要 §你 §您 §想 §打算 §用 §选 §是 §决定 §呢 §该 §由 §有 §比较 §怎么 §还",
)
_REQUESTS = Phrases(
    """let me know, yours to make, tell me, i need your, i need to know, | pick, ask which,
    | choose, | name §, | confirm, need to pick, need to choose, need to decide, your pick,
    your call""",
    "请告诉我 请你定 你拍板 请选 请决定 请确认",
)
_WHICH = Phrases("which §, what §, § | what, § | which", "哪个§ 哪种§ 哪一个§ 哪一种§ 哪些§ 什么§")
_CHOOSING = Phrases(
    """use, prefer, go with, going with, pick, choose, adopt, standardise, standardize, want |,
    want for, want to, like |, like for, build it on, integrate, start from, built in, written in,
    write it in, are we on, sign up""",
    "用 选 想 提供 支持 偏好",
)
_REOPENING = Phrases(
    """§ preference, § preferences, preference on §, preference for §, preferences for §,
    preferred §, § in mind, § of choice, pick §, choose §, name §, decide on §, decided on §,
    settled on §, decision on §, land on §, reconsider §, revisit §, rethink §, reopen, different §,
    right §, as §, should § be |, § you want, § we should, § you would like, § you would prefer,
    § you prefer, § decision final, up for discussion, choice of §, pick of §, call on §,
    favourite §, favorite §, use for §, do you want to handle §, do you want to do §,
    how would you like §, should be § |""",
    """哪个| 哪一个| 哪种| 哪一种| 哪家| 哪一家| 哪套| 哪一套| 用什么| 用什么好 用什么比较 选什么|
    偏好 决定了吗 重新选 重新考虑 换一个 由你来定 哪种呢 哪一种呢 哪个比较 哪一种比较 怎么定 怎么选
    你拍板 请你定""",
)
# These ask about whatever the sentence before them ends on.
_BARE_QUESTIONS = Phrases(
    """any preference |, which do you prefer |, which one |, which will it be |,
    which one should it be"""
)
_ALTERNATIVES = Phrases("for § |, | § |, should § be")
_ASKS_A_WISH = Phrases(
    """§ do you want, § would you, § should, § shall, § we should, § are we, § am i,
    § does the team, § to, § |"""
)
_POINTS_AT_ONE = Phrases("against, point at, connect to, do we use, did")


def reopening_question(reply: str, aliases: list[str]) -> str | None:
    """The first sentence of `reply` that reopens the choice which `aliases` name, if any."""
    text, reply = prose.mask_code(reply)[-_MOST_READ:], reply[-_MOST_READ:]
    text = prose.mask(text, [*prose.block_quotes(text), *prose.quotations(text)])
    spans = list(prose.sentences(text))
    for (start, end), following in zip(spans, [*spans[1:], (0, 0)], strict=False):
        sentence = text[start:end]
        if _BARE_QUESTIONS.open(form_of(text[slice(*following)][:200])):
            sentence = sentence.rstrip(".") + ", § preference?"
        for alias in aliases:
            for first, last in find_words(alias, sentence)[:3]:
                if _reopens(f"{sentence[:first][-200:]} § {sentence[last:][:200]}", alias):
                    return reply[start:end]
    return None


def _reopens(sentence: str, alias: str) -> bool:
    form = form_of(sentence)
    for article in _ARTICLES.spelled(True):
        form = form.replace(article, " § ")
    if not ((prose.is_question(sentence) or _REQUESTS.occur_in(form)) and _WHOLE.occur_in(form)):
        return False
    if _REOPENING.occur_in(form) or " 还 是 " in form.partition("§")[2]:
        return True
    if _WHICH.occur_in(form):  # "which branch should I push to?" asks for one of many
        is_open = _ASKS_A_WISH.occur_in(form) and not is_ordinary(alias)
        return not _POINTS_AT_ONE.occur_in(form) and (_CHOOSING.occur_in(form) or is_open)
    names = [word for word in sentence.replace("(", " ").split()[1:] if word[0].isupper()]
    offers_several = " or " in form or " etc " in form
    has_names = len([name for name in names if name != "I"]) >= 1
    return offers_several and has_names and _ALTERNATIVES.occur_in(form)
