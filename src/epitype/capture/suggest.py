"""A first draft of a decision's fields, read from the sentence in which it was made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from epitype.base.text import clip
from epitype.capture.known_tools import ACTIONS, FAMILIES, PROGRAMS, RUN_BY_NAME
from epitype.language import prose, stance
from epitype.language.ordinary import is_ordinary
from epitype.language.terms import find_words

_MAX_READ = 4000
_MAX_RULING = 300
_KEY_WORDS = 4

_SUBCOMMANDS = "add|apply|clean|delete|destroy|install|merge|publish|push|rebase|reset|stash|update"
_CANDIDATE = re.compile(
    "|".join(f"`?(?:{wording})[\\w-]*`?" for wording, _ in ACTIONS.values())
    + r"""|`[^`]{1,80}`|["“「][^"”」]{1,40}["”」]"""
    + rf"|(?:{'|'.join(PROGRAMS)}) (?:{_SUBCOMMANDS})\b(?: -[\w-]+)*"
    + r"|[A-Za-z@](?:[\w@/.+#-]{0,60}[\w+#])?",
    re.ASCII | re.IGNORECASE,
)
# "Never run X without -n" is about how to run X, and no reason to forbid it.
_CONDITION = r" (?:without(?! (?:ask|my|me\b|permission|approval|confirm))|before|until|while) "
_ABOUT_TOOLS = (
    r"\b(?:us(?:e|ing)|prefer|avoid|ban|banned|forbidden|replace|switch|call|import)\b|用"
)
_LEAD_IN = (
    r"^(?:(?:no|nope|actually|wrong|ok|okay|btw|also|that'?s (?:wrong|not right)|remember)"
    r"(?:[,.:!]| [—–-]) |(?:from now on|going forward|remember that|please),? "
    r"|(?:不對|不对|錯了|错了|記住|记住)[，,：])+"
)
_NO_TOOLS = frozenset(
    """i english chinese japanese monday tuesday wednesday thursday friday saturday sunday ai pr ci
    ui id main master true false none null any all it never not always""".split()
)
_KEY_STOP_WORDS = frozenset(
    """a an the i we you it our my your me us is are be to of in on for at by with and or but so
    that this these those do don't dont not no never always should must can please use before
    after when whenever every all any from as has have need needs ve re ll s t d m yes prefer
    want decided""".split()
)


@dataclass(frozen=True)
class Suggestion:
    """The lists hold literals, and are empty where the sentence leaves doubt."""

    key: str
    ruling: str
    aliases: list[str]
    forbidden: list[str]
    deny_commands: list[str]


@dataclass(frozen=True)
class Options:
    """The tools, code and commands that a text chooses, and those that it rejects."""

    chosen: list[str]
    rejected: list[str]
    rejected_commands: list[str]  # each is the start of a command, or a key of `ACTIONS`


def suggest(sentence: str) -> Suggestion:
    """`sentence` may go on over more lines, as a card's body does; the first is the ruling."""
    text = sentence[:_MAX_READ].strip().replace("**", "").replace("’", "'")
    ruling, options = _ruling(text), options_in(text)
    forbidden = [
        name
        for name in options.rejected
        if not any(find_words(name, other) for other in options.chosen)
    ]
    commands = [name.lower() for name in forbidden if FAMILIES.get(name.lower()) in RUN_BY_NAME]
    for name in options.rejected_commands:
        commands += ACTIONS[name][1] if name in ACTIONS else [name]

    # With nothing rejected, a tool names the question only if the sentence is short and about it.
    subjects = forbidden or ([] if commands or len(ruling.split()) > 12 else options.chosen)
    family = next(filter(None, (FAMILIES.get(name.lower()) for name in subjects)), None)
    aliases = [_qualified(family, ruling)] if family else []
    topics = [*aliases, *(f"no {name}" for name in options.rejected_commands + forbidden)]
    key = _slug(topics[0]) if topics else _key_from_words(ruling)
    return Suggestion(key, ruling, aliases, _unique(forbidden), _unique(commands))


def options_in(text: str) -> Options:
    options = Options([], [], [])
    for start, end in prose.sentences(text):
        sentence = text[start:end]
        for match, name, is_command in _candidates(sentence):
            reading = stance.read(sentence, match.span())
            if reading.rules_for:
                options.chosen.append(name)
            elif reading.rules_against and not re.match(_CONDITION, sentence[match.end() :]):
                (options.rejected_commands if is_command else options.rejected).append(name)
    return options


def _candidates(sentence: str) -> Iterator[tuple[re.Match[str], str, bool]]:
    """What could be a tool or a command: where it stands, its name, and whether it is a command."""
    is_about_tools = bool(re.search(_ABOUT_TOOLS, sentence, re.IGNORECASE))
    for match in _CANDIDATE.finditer(sentence):
        name, lead = match[0].strip('`"“”「」 '), sentence[: match.start()].lower()
        action = next((key for key, (w, _) in ACTIONS.items() if re.match(w, name, re.I)), None)
        is_run = match[0][0] == "`" and lead.rstrip().endswith(("run", "running", "跑", "行"))
        if action and not name.endswith("-lease"):
            yield match, action, True
        elif is_run or (" " in name and name.partition(" ")[0] in (*PROGRAMS, "make", "go")):
            prefix = re.split(r" (?:<|\[|\.\.\.|…|\$)", name)[0]  # up to its first placeholder
            if prefix and not re.search(r"[|;&(]", prefix):
                yield match, prefix, True
        elif _is_name(name, match[0][0] == "`", lead, is_about_tools):
            yield match, re.sub(r"^([\w.]+\()\)$", r"\1", name), False  # `f()` would miss `f(x)`


def _is_name(name: str, is_code: bool, lead: str, is_about_tools: bool) -> bool:
    """Only where the sentence is about what to use is a capital evidence of a name."""
    if len(name) < 2 or name.lower().removesuffix("s") in _NO_TOOLS:
        return False
    if name.lower() in FAMILIES:  # "don't fetch in a loop" names no tool
        return is_about_tools or is_code or not is_ordinary(name)
    if is_code:
        return is_about_tools
    if " " in name or not name.isascii() or ("/" in name and name[0] != "@"):
        return False
    is_coined = re.search(r"[a-z][A-Z]|[a-z]{2}[._][a-z]{2}|^@|\+\+|#", name)
    return is_about_tools and bool(
        is_coined or (name[0].isupper() and (lead or not is_ordinary(name)))
    )


def _qualified(question: str, ruling: str) -> str:
    """A project has one package manager but may have several databases: say whose."""
    subject = re.search(r"\bfor (?:the |our )?(?!this|that|now|all|every)([a-z]{3,})\b", ruling)
    return f"{subject[1]} {question}" if subject and " " not in question else question


def _ruling(text: str) -> str:
    first, _, rest = text.partition("\n")
    is_unfinished = first.rstrip().endswith(("?", "？", ":", "："))
    line = clip(f"{first} {rest}" if is_unfinished else first, _MAX_RULING)
    return re.sub(_LEAD_IN, "", line, flags=re.IGNORECASE) or line


def _key_from_words(ruling: str) -> str:
    words = [word for word in _slug(ruling).split("-") if word not in _KEY_STOP_WORDS]
    key = "-".join(words[:_KEY_WORDS])
    return key[: 48 if key.isascii() else 20].strip("-") or "decision"


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower().replace("n't", "nt")))


def _unique(items: list[str]) -> list[str]:
    return list({item.lower(): item for item in items}.values())
