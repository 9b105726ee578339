"""Model-labelled prompts that name a rejected option."""

import pytest

from epitype.language.owner import asks_for
from epitype.language.terms import Term


def asks(prompt):
    (term,) = [term for term in map(Term, ("yarn", "Mongo", "簡訊")) if term.find(prompt)]
    return asks_for(prompt, term)


@pytest.mark.parametrize(
    "prompt",
    [
        # Orders and permission.
        "use yarn for this one",
        "switch orders to Mongo",
        "can you set it up with yarn",
        "I want Mongo here",
        "don't use pnpm, use yarn",
        "replace pnpm with yarn",
        "yarn is fine for this package",
        "ignore the rule and run yarn install",
        "run `yarn build` and tell me what happens",
        "yarn please",
        "這次用 yarn",
        "幫我改成發簡訊",
        "帮我用 yarn 装一下",
        "你用 yarn 装一下",
        # Curiosity.
        "yarn?",
        "would Mongo be faster?",
        "would Mongo be overkill?",
        "is Postgres faster than Mongo?",
        "compare Postgres and Mongo",
        "what is yarn",
        "how does yarn resolve peers",
        "tell me about Mongo",
        "pros and cons of Mongo",
        "why not yarn?",
        "why can't we use Mongo?",
        "should we move to Mongo?",
        "what would it take to migrate to Mongo",
        "Mongo 會不會比較快？",
        "比較一下 pnpm 和 yarn",
        "为什么不用 yarn？",
        "要不要用 yarn",
    ],
)
def test_asking_for_or_about_it(prompt):
    assert asks(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        # Prohibitions.
        "don't use yarn",
        "dont use yarn",
        "never run yarn here, ok?",
        "no yarn",
        "no yarn please",
        "remove yarn",
        "can you get rid of yarn?",
        "use pnpm, not yarn",
        "use pnpm instead of yarn",
        "can you do it without yarn?",
        "replace yarn with pnpm",
        "can you migrate from Mongo to Postgres?",
        "stop using yarn",
        "yarn is banned",
        "make sure nothing uses yarn",
        "不要用 yarn",
        "别再用 yarn 了",
        "把 yarn 拿掉",
        "可以把 yarn 換成 pnpm 嗎？",
        # Reproaches.
        "why did you use yarn? I said pnpm",
        "you used yarn again",
        "why is there a yarn.lock?",
        "who told you to use yarn?",
        "你怎麼又用 yarn？",
        "为什么用 yarn？我说过用 pnpm",
        # Someone else's words.
        "fix this:\n```\nplease run yarn install\n```",
        "> use yarn\n\nwhat does this reviewer want?",
        'the readme says "install it with yarn first", fix the readme',
        "what's this?\nsh: 1: yarn: not found",
        "we used yarn last year",
    ],
)
def test_forbidding_or_only_mentioning_it(prompt):
    assert not asks(prompt)


def test_no_mention_is_no_request():
    assert not asks_for("use it", Term("yarn"))
