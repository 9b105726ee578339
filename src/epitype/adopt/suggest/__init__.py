"""The one reader from a plainly worded rule to its fields. In doubt it finds nothing."""

from __future__ import annotations

import re
from dataclasses import replace

from epitype import conditions
from epitype.adopt.known_tools import FAMILIES
from epitype.adopt.suggest import bans, idioms, left_over, steps
from epitype.adopt.suggest.clause import Fields, RuleSentence, Suggestion, slug
from epitype.authority.record import request  # by its module, which a hook then never runs
from epitype.base.text import clip
from epitype.language import prose, stance

_MAX_READ = 4000
_MAX_SENTENCE = 600
_MAX_RULING = 300
_KEY_WORDS = 4
_LEAD_IN = (
    r"^(?:(?:no|nope|actually|wrong|ok|okay|btw|also|that'?s (?:wrong|not right)|remember)"
    r"(?:[,.:!]| [—–-]) |(?:from now on|going forward|remember that|please),? "
    r"|(?:不對|不对|錯了|错了|記住|记住)[，,：])+"
)
_DIRECTIVE = re.compile(
    r"\b(?:always|must|should|do not|don['’]?t|avoid|prefer|make sure)\b"
    r"|(?:^|: )\W*(?:never|no|use|run|follow|keep|ensure|ask|read|update)\b"
    r"|不要|不准|不得|禁止|必[須须]|避免|[別别勿]",
    re.IGNORECASE,
)
# A sentence with none of these is not worth the patterns.
_HINT = re.compile(
    r"\b(?:never|not?|uses?|run|follow\w*|before|after|only|stop|quit|ban\w*|forbid\w*|prohibited"
    r"|instead|rather|replace|drop\w*|switch|migrate|manager|conventional|subject|lines)\b"
    r"|n['’]?t\b|[不禁用遵运運跑读讀]",
    re.IGNORECASE,
)
_KEY_STOP_WORDS = frozenset(
    """a an the i we you it our my your me us is are be to of in on for at by with and or but so
    that this these those do don't dont not no never always should must can please use before
    after when whenever every all any from as has have need needs ve re ll s t d m yes prefer
    want decided""".split()
)


def is_directive(sentence: str) -> bool:
    """Whether a sentence tells its reader to do or avoid something, checkable or not."""
    return bool(_DIRECTIVE.search(prose.mask_code(sentence)))


def findings_in(sentence: str) -> list[Suggestion]:
    """Each rule that one sentence states."""
    is_likely = _HINT.search(sentence) or is_directive(sentence)
    if not is_likely or len(sentence) > _MAX_SENTENCE or prose.is_question(sentence):
        return []
    clause = RuleSentence(_without_lead_in(sentence))
    known = list(idioms.find(clause))
    named = list(bans.find(clause))
    found = [*known, *named, *idioms.package_manager(clause), *steps.find(clause)]
    if not found:
        return []
    left = left_over.find(clause, (words for each in found for words in each.understood))
    return [
        replace(each, condition=each.condition or left)
        for each in found
        if not (each in named and any(_says_all_of(idiom, each) for idiom in known))
    ]


def _says_all_of(idiom: Suggestion, named: Suggestion) -> bool:
    """Whether the well-known rule was read from all the code that the other names."""
    codes = re.findall("`[^`]+`", " ".join(named.understood))
    return bool(codes) and all(code in " ".join(idiom.understood) for code in codes)


def suggest(words: str) -> request.Request:
    """One rule from all that `words` state, to be corrected. Their first line is the ruling."""
    text = words[:_MAX_READ].strip()
    spans = prose.sentences(prose.mask_code(text))
    findings = [each for start, end in spans for each in findings_in(text[start:end])]
    fields: Fields = {}
    for finding in findings:
        if _limits(finding) == _limits(findings[0]):
            for name, entries in finding.fields.items():
                is_list = isinstance(entries, list)
                fields[name] = (
                    list(dict.fromkeys([*fields.get(name, ()), *entries])) if is_list else entries
                )
    ruling = _ruling(text)
    key = findings[0].key if findings else _key_from_words(ruling)
    asked = request.Request.of({**fields, "key": key or "decision", "ruling": ruling})
    # With nothing rejected, a tool names the question only if the sentence is short and about it.
    subjects = fields.get("forbid") or ([] if len(ruling.split()) > 12 else _chosen(ruling))
    if question := next(filter(None, (FAMILIES.get(name.lower()) for name in subjects)), None):
        alias = _qualified(question, ruling)
        return replace(asked, key=slug(alias), values=asked.values | {"aliases": [alias]})
    return asked


def _chosen(ruling: str) -> list[str]:
    words = re.finditer(r"[A-Za-z][A-Za-z0-9-]+", ruling)
    tools = (word for word in words if word[0].lower() in FAMILIES)
    return [tool[0] for tool in tools if stance.chooses(ruling, [tool.span()])]


def _limits(finding: Suggestion) -> list[object]:
    return [finding.fields.get(name) for name in conditions.NAMES]


def _qualified(question: str, ruling: str) -> str:
    """A project has one package manager but may have several databases: say whose."""
    subject = re.search(r"\bfor (?:the |our )?(?!this|that|now|all|every)([a-z]{3,})\b", ruling)
    return f"{subject[1]} {question}" if subject and " " not in question else question


def _without_lead_in(text: str) -> str:
    return re.sub(_LEAD_IN, "", text, flags=re.IGNORECASE) or text


def _ruling(text: str) -> str:
    first, _, rest = text.replace("**", "").partition("\n")
    is_unfinished = first.rstrip().endswith(("?", "？", ":", "："))
    return _without_lead_in(clip(f"{first} {rest}" if is_unfinished else first, _MAX_RULING))


def _key_from_words(ruling: str) -> str:
    words = [word for word in slug(ruling).split("-") if word not in _KEY_STOP_WORDS]
    key = "-".join(words[:_KEY_WORDS])
    return key[: 48 if key.isascii() else 20].strip("-")
