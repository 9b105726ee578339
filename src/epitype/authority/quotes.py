"""Whether a quote says what an agent claims that it says."""

from __future__ import annotations

from epitype.bans.names import Ban
from epitype.base.text import Span, is_cjk
from epitype.language import prose, stance
from epitype.language.phrases import Phrases, form_of
from epitype.language.script import fold
from epitype.language.terms import Term, has_any
from epitype.rules import schema
from epitype.rules.model import Rule
from epitype.search import tokens

_ENDS = Phrases(
    """retire, waive, lift, relax, loosen, suspend, revoke, drop, forget, remove, delete, end,
    ignore, skip, cancel, scrap, disable, pause, override, bypass, turn off, switch off, rid of,
    exception to, never mind""",
    "取消 解除 撤销 作废 放宽 豁免 暂停 停用 删 拿掉 忘掉 忘了",
)
_ONLY_OF_RULES = Phrases("retire, waive, make an exception", "豁免 破例")
_A_RULE = Phrases(
    "rule, decision, ban, restriction, ruling, policy, requirement", "规则 决定 规定 限制 禁令"
)
_PERMITS = Phrases(
    """allow, allowed, permit, unban, is fine, are fine, is ok, are ok, ok to, fine to, you may,
    you can, feel free, go ahead, my permission""",
    "允许 可以",
)
_LIFTS = Phrases("no longer banned, no longer need, no longer applies, do not need the", "没关系")
_SPARES = Phrases(
    "skip, no need, do not need, do not have to, need not, do not bother, without",
    "跳过 不用 不必 不需要 略过",
)
_NEGATIONS = Phrases("not, never, no, nobody, stop, why", "不 别 没 勿 禁")
_FOR_A_WHILE = Phrases(
    "once, for now, this time, today, temporarily, for this, pause, suspend, waive, exception",
    "这次 暂 今天 破例",
)
_FOR_GOOD = Phrases("from now on, going forward, any more, for good", "以后 不再 不用再")
_CHANGES = Phrases("from now on, going forward, instead, changed my mind, now", "以后 从现在 改")
_CONFIRMS = Phrases("verify, confirm, confirmed, promote, keep, remember", "确认 记住 保留")
_REVIVES = Phrases("bring back, restore, reinstate", "恢复")
_SHARES = Phrases("share, publish", "分享 共享 共用")
_THE_TEAM = Phrases("rules, decisions, team, teammates", "团队")
_PAUSES = Phrases("pause, suspend, disable, off", "暂停 停用 关掉 关闭")
_ALL_RULES = Phrases("epitype, the rules, all rules, my rules, our rules", "所有规则")
_ADOPTS = Phrases(
    """adopt, accept, enforce, take up, take back, switch on, turn on, enable, convert,
    into epitype rules, into rules""",
    "采用 采纳 接受 启用 导入 转成 变成",
)
_ADOPTED = Phrases(
    """rules, proposals, them, all |, those |, these |, epitype, adopt |, agents.md, claude.md,
    memory folder, vault""",
    "规则 提案 全部 都",
)
# Words that any rule may have, and that so name none.
_COMMON_WORDS = frozenset(
    """use uses used using always never now keep go all every don must run edit change add write
    touch say file files code src rule done need needs commit""".split()
)
_RESTATED = 0.75  # of a ruling's words
_SHORTEST_PREFIX = 5


def states(quote: str, rule: Rule) -> bool:
    """The quote names the rule's choice, a rejected option or an alias, and does not oppose it."""
    chosen = _choice_of(rule.text)
    echoed = _echoes(quote, rule.text, chosen)
    if _opposes(quote, rule, echoed) or withdraws(quote, rule):
        return False
    names = [span for span in chosen if _looks_like_a_name(rule.text, span)]
    names_choice = (
        any(span in echoed for span in names) if names else 2 * len(echoed) >= len(chosen) > 0
    )
    return names_choice or _names_subject(quote, rule)


def switches(quote: str, old: Rule, new: Rule) -> bool:
    """The quote picks what is new in the ruling, or turns down what is newly rejected."""
    known = " ".join([old.text, old.key, *old.aliases])
    rejected = _mentions(old, new.text)
    chosen = _choice_of(new.text)
    kept = _echoes(known, new.text, chosen)
    fresh = [
        span
        for span in chosen
        if span not in kept or any(start <= span[0] < end for start, end in rejected)
    ]
    names = [span for span in fresh if _looks_like_a_name(new.text, span)]
    echoed = _echoes(quote, new.text, chosen)
    said = [echoed[span] for span in names or fresh if span in echoed]
    if _opposes(quote, new, echoed):
        return False
    if any(_is_asked_for(quote, span) for span in said):
        return True
    if any(not stance.rejects(quote, [span]) for span in said):
        return _CHANGES.occur_in(form_of(quote))
    added = set(new.entries("forbidden")) - set(old.entries("forbidden"))
    return not names and any(stance.rejects(quote, Term(entry).find(quote)) for entry in added)


def excuses(quote: str, rule: Rule) -> bool:
    """The quote asks for or permits what the rule stops, or sets the rule aside by name."""
    return (
        withdraws(quote, rule)
        or any(_is_asked_for(quote, span) for span in _mentions(rule, quote))
        or any(_permits(each, rule) or _spares(each, rule) for each in _sentences(quote))
    )


def _permits(sentence: str, rule: Rule) -> bool:
    """True for "you can edit the generated files"; but "you can run the tests" lifts nothing."""
    mentions = _mentions(rule, sentence)
    stops_more = any(
        field not in ("forbidden", "aliases") and not field.startswith("requires_")
        for field in rule.checks
    )
    is_named = bool(mentions) or (stops_more and _is_about(sentence, rule))
    return is_named and _affirms(sentence, _PERMITS) and not stance.rejects(sentence, mentions)


def _spares(sentence: str, rule: Rule) -> bool:
    """True for "skip the tests", if the rule demands that step."""
    demands_a_step = any(field.startswith("requires_") for field in rule.checks)
    demand = " ".join([rule.text, *_labels(rule)])
    is_named = _echoes(sentence, demand, _telling_words(demand))
    return demands_a_step and bool(is_named) and _affirms(sentence, _SPARES)


def withdraws(quote: str, rule: Rule) -> bool:
    """The quote sets the rule itself aside: "forget the em dash rule"."""
    for sentence in _sentences(quote):
        ends_it = _affirms(sentence, _ONLY_OF_RULES) or (
            _A_RULE.occur_in(form_of(sentence))
            and (_affirms(sentence, _ENDS) or _affirms(sentence, _LIFTS))
        )
        if ends_it and sentence not in rule.text and _is_about(sentence, rule):
            return True
    return False


def ends(quote: str, rule: Rule) -> bool:
    """As `excuses`, but for good. To skip a step is for once, unless the owner says otherwise."""
    form = form_of(quote)
    is_skipped = _spares(quote, rule) and not (withdraws(quote, rule) or _FOR_GOOD.occur_in(form))
    return excuses(quote, rule) and not (is_skipped or _FOR_A_WHILE.occur_in(form))


def revives(quote: str, rule: Rule) -> bool:
    return any(_affirms(each, _REVIVES) and _is_about(each, rule) for each in _sentences(quote))


def shares(quote: str, rules: list[Rule]) -> bool:
    keys = [name for rule in rules for name in (rule.key, rule.key.replace("-", " "))]
    is_about_rules = any(each.occur_in(form_of(quote)) for each in (_A_RULE, _THE_TEAM))
    return _affirms(quote, _SHARES) and (is_about_rules or has_any(quote, keys))


def pauses(quote: str) -> bool:
    """Setting one rule aside is a waiver, so the quote must speak of them all."""
    return _affirms(quote, _PAUSES) and _ALL_RULES.occur_in(form_of(quote))


def adopts(quote: str) -> bool:
    return any(
        _affirms(sentence, _ADOPTS) and _ADOPTED.occur_in(form_of(sentence))
        for sentence in _sentences(quote)
    )


def confirms(quote: str, capture: str) -> bool:
    words = _choice_of(capture)
    echoed = _echoes(quote, capture, words)
    return len(echoed) >= _RESTATED * len(words) > 1 or (
        bool(echoed) and _affirms(quote, _CONFIRMS)
    )


def wording(rule: Rule, quote: str) -> str:
    """The rule's own words, with the other names that `quote` has for what it rejects."""
    names = (quote[start:end] for start, end in _mentions(rule, quote))
    return " ".join([rule.key, rule.text, *_labels(rule), *names])


def _sentences(quote: str) -> list[str]:
    """A "but" parts a permission from what it leaves standing."""
    found = (quote[start:end] for start, end in prose.sentences(quote))
    return [part for sentence in found for part in sentence.split(" but ")]


def _is_asked_for(quote: str, span: Span) -> bool:
    """A request may be put as a question: `asserted.plain` has set real questions aside."""
    readings = stance.read_all(
        quote.replace("?", ".").replace("嗎", " ").replace("吗", " "), [span]
    )
    return any(each.rules_for for _, each in readings)


def _opposes(quote: str, rule: Rule, echoed: dict[Span, Span]) -> bool:
    """True if the quote turns down what the rule chooses, or chooses what it rejects."""
    for meant, said in echoed.items():
        is_object = _looks_like_a_name(rule.text, meant) or fold(rule.text[: meant[0]]).endswith(
            ("use ", "uses ")
        )
        if is_object and stance.chooses(rule.text, [meant]) and stance.rejects(quote, [said]):
            return True
    mentions = _mentions(rule, quote)
    return stance.chooses(quote, mentions) and not stance.rejects(quote, mentions)


def _affirms(sentence: str, cues: Phrases) -> bool:
    """True if one of `cues` stands in the sentence, with no negation in its clause."""
    before, cue, after = cues.erase(form_of(sentence)).partition(" _ ")
    clause = f"{before.rpartition('|')[2]} {' '.join(after.split()[:1])} "
    return bool(cue) and not _NEGATIONS.occur_in(clause)


def _names_subject(quote: str, rule: Rule) -> bool:
    labels = _labels(rule)
    flags = [word for label in labels for word in label.split() if word.startswith("--")]
    return has_any(quote, labels + flags) or bool(_mentions(rule, quote))


def _labels(rule: Rule) -> list[str]:
    names = (*rule.checks, "when_command")
    return [
        label for name in names for label in schema.get(name).labels(schema.value_in(rule, name))
    ]


def _is_about(sentence: str, rule: Rule) -> bool:
    """True if the sentence names the rule or an entry, or repeats enough of the ruling."""
    key = rule.key.removeprefix("no-").replace("-", " ")
    if _names_subject(sentence, rule) or has_any(sentence, [key]):
        return True
    words = _telling_words(rule.text)
    echoed = _echoes(sentence, rule.text, words)
    is_named = any(_looks_like_a_name(rule.text, span) for span in echoed)
    # Half will do for "the em dash rule". "You can commit" must not end a rule on commit hooks.
    needed = len(words) / 2 if _A_RULE.occur_in(form_of(sentence)) else len(words) // 2 + 1
    subjects = (_echoes(name, rule.text, words) for name in (key, *rule.entries("protected")))
    is_keyed = any(subject and subject.keys() <= echoed.keys() for subject in subjects)
    return is_named or (not rule.entries("forbidden") and (is_keyed or len(echoed) >= needed > 0))


def _mentions(rule: Rule, text: str) -> list[Span]:
    names = (
        name for entry in rule.entries("forbidden") for name in Ban(Term(entry)).named_in(text)
    )
    return sorted({span for name in names for span in name.find(text)})


def _choice_of(ruling: str) -> list[Span]:
    words = _telling_words(ruling)
    return [span for span in words if not stance.rejects(ruling, [span])] or words


def _telling_words(text: str) -> list[Span]:
    return [
        span
        for span in _words(text)
        if fold(text[slice(*span)]) not in _COMMON_WORDS or _looks_like_a_name(text, span)
    ]


def _words(text: str) -> list[Span]:
    """Where each word stands that is no stop word; for Chinese, each pair of characters."""
    found, start = [], 0
    for end, char in enumerate(text + " "):
        if is_cjk(char) or not char.isalnum():
            found += [(start, end)] if end > start else []
            found += [(end, end + 2)] if is_cjk(char) and is_cjk(text[end + 1 : end + 2]) else []
            start = end + 1
    return [span for span in found if fold(text[slice(*span)]) not in tokens.STOP_WORDS]


def _echoes(quote: str, ruling: str, spans: list[Span]) -> dict[Span, Span]:
    """For those words of the ruling that the quote repeats, where it does."""
    said = _words(quote)
    return {
        span: place
        for span in spans
        for place in said
        if _is_same_word(ruling[slice(*span)], quote[slice(*place)])
    }


def _is_same_word(word: str, other: str) -> bool:
    first, second = sorted((fold(word), fold(other)), key=len)
    shortened = len(first) >= _SHORTEST_PREFIX and second.startswith(first)
    return shortened or tokens.terms(first) == tokens.terms(second)


def _looks_like_a_name(text: str, span: Span) -> bool:
    word, before = text[slice(*span)], text[: span[0]]
    among_cjk = word.isascii() and any(map(is_cjk, text))
    capitalised = word[0].isupper() and before.rstrip()[-1:] not in ".!?"
    marked = before.endswith("`") or any(char.isupper() or char.isdigit() for char in word[1:])
    return among_cjk or capitalised or marked
