"""Whether the owner's prompt itself brings a rejected option up, or sets a rule aside."""

from epitype.language import asserted, prose, stance, voice
from epitype.language.own_words import is_output, own_words
from epitype.language.phrases import Phrases, form_of
from epitype.language.terms import Term

_REPROACHES = Phrases(
    """why did you, why are you, why have you, why is there, why are there, who told you, you used,
    you added, you ran, you installed, you keep""",
    "怎么又 为什么用 为什么又 为什么还 谁叫你 谁让你 你又",
)
_WHY_NOT = Phrases(
    "why not, why can not, why do not we, faster than, better than, be overkill", "为什么不"
)
_ENDINGS = Phrases(
    """| drop, | retire, | remove, | delete, | forget, | scrap, | kill, | lift, | waive, | disable,
    | turn off, | get rid of, | relax, | loosen""",
    "|取消 |删 |拿掉 |解除 |撤销",
)
_ONE_RULE = Phrases("rule |, ban |, that rule, this rule, the rule, the ban", "规则| 规定|")


def sets_a_rule_aside(prompt: str) -> bool:
    """True for "drop that rule". It only has the agent look, so it need not say which."""
    forms = (each.form for each in asserted.sentences_of(asserted.plain(prompt)))
    return any(_ENDINGS.occur_in(form) and _ONE_RULE.occur_in(form) for form in forms)


def asks_for(prompt: str, term: Term) -> bool:
    """True if the owner asks for the option, or about it, and not only to forbid or reproach."""
    text = "\n".join(line for line in own_words(prompt).split("\n") if not is_output(line))
    sentences = (text[start:end] for start, end in prose.sentences(text))
    return any(_asks(each, term) for each in dict.fromkeys(sentences))


def _asks(sentence: str, term: Term) -> bool:
    readings = [stance.read(sentence, span) for span in term.find(sentence)[:4]]
    if not readings or _REPROACHES.occur_in(form := form_of(sentence)):
        return False
    return _WHY_NOT.occur_in(form) or any(
        not each.turns_down and each.voice != voice.DISTANT for each in readings
    )
