"""Whether the owner's prompt itself brings a rejected option up."""

from epitype.language import prose, stance, voice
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
