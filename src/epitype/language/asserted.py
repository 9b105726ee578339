"""What a person asserts in a message: the one reading for capture, attribution and disputes.

`lines` leaves out what they paste, quote or take back. `plain` also leaves out whatever is in
doubt, as it decides with no second word from them.
"""

from __future__ import annotations

from epitype.language import prose
from epitype.language.own_words import is_output, mask_borrowed
from epitype.language.phrases import BREAK, Phrases, form_of
from epitype.language.prose import BORROWED

_MAX_READ = 4000  # characters of the person's own; nobody types more, so the rest was pasted
_MAX_LINES = 5000
_ARROWS = ("->", "<-", "→")

FILLERS = Phrases(
    """ok, oh, ah, hm, hmm, um, ugh, well, so, and, but, also, btw, fyi, hey, wait, sorry, alright,
    right |, fine |, sure |, yes |, yeah, thanks |, great |, good |, cool, one more thing,
    by the way, to be clear""",
    "好的 好| 好吧 嗯 哦 啊 欸 唉 那| 那么 对了 另外 还有 等等| 抱歉 谢谢| 所以",
)
# An order that is put as a question.
REQUESTS = Phrases(
    "can you, could you, would you, will you", "可以请你 能不能 麻烦你 你可以 可以帮 请你 帮我"
)
HEDGES = Phrases(
    """maybe, perhaps, might, not sure, no idea, dunno, idk, do not know, i wonder, thinking about,
    considering, let me think, let me check, i will check, good question, tbd, depends |, whether,
    i wish""",
    "也许 或许 可能 不确定 不知道 不清楚 再想想 再看看 再说 在考虑 有空 看情况",
)
_QUESTION_OPENERS = Phrases(
    """why, how, what, where, which, who, when did, when do, is, are, was, were, does, did, do you,
    do we, do i, do they, have you, have we, has, should, shall, can i, can we, could we, will we,
    would, any idea, i wonder, not sure, no idea, explain, check whether, check if""",
    "为什么 为啥 怎么 如何 请问 是否 是不是 要不要 哪",
)
_QUESTION_MARKERS = Phrases(
    "any ideas |, any thoughts |",
    "吗| 呢| 是不是 有没有 会不会 对不对 好不好 为什么 是什么 什么意思 在哪 怎么办",
)
_TAGS = Phrases("| ok |, | alright |", "|好吗|")
_SUPPOSING = Phrases(
    """what if, | suppose, | supposing, | imagine, hypothetically, in theory, theoretically,
    lets say, | say we, pretend, if i were, if we were, if i said, if we said, if we decided,
    | assuming, what would""",
    "假设 假如 要是我 如果我 如果以后 想象 想像 理论上 会怎样 会怎么样",
)
_HEARSAY = Phrases(
    """says, wrote, recommends, suggests, told me, told us, according to, he said, she said,
    they said, they say, people say, i read that, i heard, apparently, used to, my last job,
    my old team""",
    "他说 她说 他们说 有人说 客户说 同事说 厂商说 文件说 文档说 写着 听说 据说 上写 里写 前公司",
)
_RETRACTIONS = Phrases(
    """just curious, just wondering, just asking, not deciding, not decided, not a decision,
    not a rule, thinking out loud, just an idea, just a thought, just kidding, | kidding, joking,
    | jk, /s |, | scratch that, | strike that, | ignore that |, | forget that |, i take that back,
    i take it back, on second thought, on second thoughts, | psych |, | sike |, | wrong window,
    | wrong chat, | wrong terminal, | wrong tab, | wrong session, | wrong project |""",
    "只是问问 随便问问 随便聊聊 只是好奇 还没决定 只是想想 开玩笑 当我没说",
)
_PASTE_LEAD_INS = Phrases(
    """says, they said, he said, she said, wrote, sent, posted, replied, got this, from the, email,
    mail, message, ticket, comment, review, log, logs, output, error, trace, readme, docs, article,
    translate, summarise, summarize, proofread, rewrite, text, following, this |""",
    "说| 写 寄来 发来 回复 留言 邮件 讯息 消息 日志 输出 报错 错误 翻译 翻成 摘要 总结 这段 内容",
)
_MAIL_OPENERS = (
    "from: ", "subject: ", "fwd:", "fw:", "forwarded message", "original message",
    "begin forwarded", "dear ", "hi team", "hi all", "hello team", "发件人", "寄件者",
)  # fmt: skip
# Before a colon, these announce the person's own words.
_OWN_LABELS = Phrases(
    """rule, rules, decision, decided, policy, convention, remember, reminder, from now on,
    going forward, in future, correction, wrong, no |, important, changed my mind, change of plan,
    change of plans, new plan, | note |, | update |, | also |, | actually |, i said, i told you""",
    "规则 规定 决定 记住 以后 更正 不对 注意",
)

# The rest only keeps words from deciding alone, so it may err towards doubt.
_DOUBTS = Phrases(
    """if, unless, once we, once the, when we, until, provided, probably, possibly, could, would,
    i guess, i think, i suppose, ideally, someday, some day, one day, eventually, later,
    at some point, next year, next quarter, option, idea, example, e.g, | or, otherwise,
    worst case, lol, haha""",
    "如果 万一 要是 除非 将来 改天 比如 例如 或者 哈哈",
)
_SMIRKS = "😂🤣😜😉🙃🙄🤡"
_REPORTING = Phrases(
    """said, | say, asked, asks, thinks, wants, wanted, suggested, proposed, proposes, recommended,
    claims, insists, argues, sent, reads, quote, quoting, pasted, pasting, forwarded, forwarding,
    copied, got this, this is from, that is from, came from, | per,
    their words, his words, her words, suggestion, proposal, advice""",
    "说 建议 认为 提议 转发",
)
_OWN_SAYING = Phrases(
    """i said, that said, i would like, i would rather, could you, would you,
    if you need, if you want, if you like, if needed""",
    "我说 老实说 话说",
)
_SCENES = Phrases("in, as, from, by, on, under, with, when, once, after")
_OWN_SCENES = Phrases(
    "from now on, from here on, in future, in the future, in this, in that case, as a rule, as i"
)
_SECOND_THOUGHTS = Phrases(
    """no |, nope, nah, not |, not yet, not now, not really, do not |, do not do, do not actually,
    actually, wait, hold on, hold off, hang on, never mind, nevermind, nvm, cancel, forget it,
    ignore, disregard, or, that was, that is what, that is not, this is what, i disagree,
    thoughts, what do you think, is that, does that, should, yeah right, as if, hmm""",
    "算了 不对 不要| 先不要 先别 等等 还是不 还是别 你觉得",
)
# These reach further back than the last sentence.
_TURNABOUTS = Phrases("actually no, actually | no, wait no, wait | no, never mind, nvm", "算了")


class Sentence:
    """`form` is what phrases are sought in; it lacks the fillers that `whole_form` opens with."""

    __slots__ = ("end", "form", "is_item", "raw", "start", "typed", "whole_form")

    def __init__(self, raw: str, start: int = 0) -> None:
        self.raw = self.typed = raw  # in an `OwnLine`, only `typed` has its code and quotations
        self.start = start
        self.end = start + len(raw)
        marker, _, rest = raw.partition(" ")
        self.is_item = marker in ("-", "*", "•") or (marker[:-1].isdigit() and marker[-1] in ".)")
        self.whole_form = form_of(rest if self.is_item and rest else raw)
        self.form = FILLERS.skip(self.whole_form)

    @property
    def is_question(self) -> bool:
        is_stated = self.raw.endswith((".", "!"))
        return (
            prose.is_question(self.raw)
            or _QUESTION_MARKERS.occur_in(self.form)
            or (not is_stated and _QUESTION_OPENERS.open(self.form))
        )

    @property
    def is_supposed(self) -> bool:
        return _SUPPOSING.occur_in(self.form)

    @property
    def is_hearsay(self) -> bool:
        return _HEARSAY.occur_in(self.form)


class OwnLine:
    """A line that holds some of the person's own words. Code and quotations in it are masked."""

    __slots__ = ("end", "sentences", "start", "text")

    def __init__(self, text: str, start: int = 0) -> None:
        spaced = f" {text} ".replace(" '", " “").replace("' ", "” ")[1:-1]
        self.text = prose.mask(text, [*prose.inline_code(text), *prose.quotations(spaced)])
        self.start = start
        self.end = start + len(text)
        self.sentences = sentences_of(self.text, start)
        for each in self.sentences:
            each.typed = text[each.start - start : each.end - start]


def sentences_of(line: str, offset: int = 0) -> list[Sentence]:
    return [Sentence(line[start:end], offset + start) for start, end in prose.sentences(line)]


def lines(masked: str) -> list[OwnLine]:
    """Of a message after `mask_borrowed`. There are none if the person takes their words back."""
    found = _without_pastes(_own_lines(masked), masked)
    forms = (sentence.form for line in found for sentence in line.sentences)
    return [] if any(map(_RETRACTIONS.occur_in, forms)) else found


def _own_lines(masked: str) -> list[OwnLine]:
    found, position, budget = [], 0, _MAX_READ
    for text in masked.split("\n", _MAX_LINES)[:_MAX_LINES]:
        if text.count(BORROWED) < len(text) and text.strip() and not is_output(text):
            budget -= len(text)
            if budget < 0 or _opens_a_message(text):
                break
            found.append(OwnLine(text.rstrip(), position))
        position += len(text) + 1
    return found


def _opens_a_message(line: str) -> bool:
    """True for the head of someone's mail or chat message: "Dear team", "Bob 10:42 AM"."""
    head = line[:60].lower().lstrip("-—=* ")
    *name, clock = head.rstrip(" \r]apm").split() or [""]
    is_timed = clock[-3:-2] == ":" and clock.lstrip("[").replace(":", "").isdigit()
    return head.startswith(_MAIL_OPENERS) or (is_timed and 0 < len(name) < 4 and "at" not in name)


def _without_pastes(found: list[OwnLine], masked: str) -> list[OwnLine]:
    """Drop what follows a lead-in such as "the vendor sent this:", unless its end is plain."""
    for number, line in enumerate(found):
        gap = masked[line.end : found[number + 1].start] if number + 1 < len(found) else ""
        is_delimited = BORROWED in gap or (gap.strip() and gap.replace("\r", "").endswith("\n\n"))
        for index, sentence in enumerate(line.sentences):
            is_set_apart = is_delimited and sentence.end == line.end
            if not is_set_apart and _PASTE_LEAD_INS.occur_in(_foreign_label(sentence)):
                line.sentences, line.text, line.end = line.sentences[:index], "", sentence.start
                return found[: number + 1]
    return found


def _foreign_label(sentence: Sentence) -> str:
    """The form of what stands before a colon; "" if it announces the person's own words."""
    head, colon, tail = sentence.raw.replace("：", ": ").partition(":")
    if not colon or tail[:1].strip() or tail.strip().startswith(BORROWED):
        return ""
    form = form_of(head)
    return "" if _OWN_LABELS.occur_in(form) and not Sentence(head).is_hearsay else form


def plain(message: str) -> str:
    """The sentences that are the person's own unhedged word, one to a line."""
    masked = mask_borrowed(message)
    kept: list[Sentence] = []
    is_own = True  # until they begin to suppose, or to speak for someone else
    for sentence in (each for line in lines(masked) for each in line.sentences):
        form = _OWN_SAYING.erase(sentence.form)
        is_signature = sentence.raw.startswith(("-- ", "—")) and len(sentence.raw.split()) < 4
        is_reported = is_signature or sentence.is_hearsay or _REPORTING.occur_in(form)
        if is_reported or _is_second_thought(sentence):
            kept = [] if _TURNABOUTS.open(sentence.whole_form) else kept[:-1]
        is_set_apart = masked[sentence.end :].lstrip().startswith(BORROWED)
        is_labelled = _foreign_label(sentence) and not is_set_apart
        is_own = is_own and not (is_reported or sentence.is_supposed or is_labelled)
        if is_own and not _is_in_doubt(sentence, form, message[sentence.end : sentence.end + 6]):
            kept.append(sentence)
    return "\n".join(_as_typed(message, masked, each) for each in kept)


def takes_back(message: str) -> bool:
    """Whether a message withdraws the one before it."""
    said = sentences_of(message[:200])
    return any(_RETRACTIONS.occur_in(each.form) for each in said) or (
        len(message) < 40 and any(map(_is_second_thought, said[:1]))
    )


def _is_second_thought(sentence: Sentence) -> bool:
    opens = _SECOND_THOUGHTS.open(sentence.whole_form) or _SECOND_THOUGHTS.open(sentence.form)
    return opens or HEDGES.open(sentence.form)


def _is_in_doubt(sentence: Sentence, form: str, following: str) -> bool:
    # A question that the person answers in place is part of their ruling.
    is_answered = following.lstrip(' "”」\n').startswith(_ARROWS)
    clauses = [f" {BREAK}{each}{BREAK} " for each in sentence.form.split(BREAK)[1:-1]]
    is_order = any(map(REQUESTS.open, clauses)) or _TAGS.occur_in(sentence.form)
    is_asked = sentence.is_question or _QUESTION_OPENERS.open(sentence.form)
    if is_asked and (is_answered or not is_order):
        return not is_answered
    sets_a_scene = bool(clauses[1:]) and _SCENES.open(form) and not _OWN_SCENES.open(form)
    turns_round = any(map(_SECOND_THOUGHTS.open, clauses[1:]))
    is_hedged = HEDGES.occur_in(form) or _DOUBTS.occur_in(form)
    return sets_a_scene or turns_round or is_hedged or any(e in sentence.raw for e in _SMIRKS)


def _as_typed(message: str, masked: str, sentence: Sentence) -> str:
    """With its code and short quotations, but without a passage that it quotes."""
    span = slice(sentence.start, sentence.end)
    pairs = zip(message[span], masked[span], strict=True)
    text = "".join("\n" if mask == BORROWED else char for char, mask in pairs)
    return "\n".join(filter(None, text.split("\n")))
