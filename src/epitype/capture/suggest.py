"""A first draft of a decision's fields, read from the sentence in which it was made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from epitype.base.text import clip, one_line
from epitype.capture.known_tools import ACTIONS, PROGRAMS, Action, family_of
from epitype.language.terms import find_words

_MAX_READ = 4000
_MAX_RULING = 300
_KEY_WORDS = 4

_NAME = r"""(?:`[^`\n]{1,80}`|["“「][^"”」\n]{1,40}["”」]|[A-Za-z@][A-Za-z0-9_@/.+#-]{0,60})"""
_NAMES = rf"(?P<names>{_NAME}(?:(?:(?:, ?{_NAME})*,? n?or | ?[或、和跟] ?){_NAME})*)"
_NEVER = (
    r"(?:\b(?:never|(?:do|must|should|may|will) not|(?:don|mustn|shouldn|won)'?t|stop|quit|avoid"
    r"|no longer|no more|(?:are|'re) not)(?: ever| again)? "
    r"|(?:不要|不准|不許|不许|不能|不得|不可以?|不再|禁止|嚴禁|严禁|避免|請勿|请勿|別|别|不)再? ?)"
)
_USE = r"(?:(?:use|using|import|importing|install|installing|call|calling|add|suggest) |使?用 ?)"
_RUN = r"(?:(?:run|running|execute|executing|invoke) |(?:跑|執行|执行|運行|运行) ?)"
_CONTRAST = (
    r"(?:(?:[,;—–(-] ?|\band |\bbut )(?:not|never) |\b(?:instead of|rather than) "
    r"|(?:而不是|而非|[，,]不是|取代|代替|替代)用? ?)"
)
_LEAVE = (
    r"(?:\b(?:avoid|ban|drop(?:ping)?|no more|away from|replace|(?:switch|migrat|mov)\w* "
    rf"(?:from|off)|prefer {_NAME} (?:over|to)|(?:use|chose|choose|pick\w*) {_NAME} over) "
    r"|(?:禁用|停用|棄用|弃用) ?)"
)
_REJECTIONS = (
    rf"{_NEVER}(?:(?P<use>{_USE})|(?P<run>{_RUN}))(?:the )?{_NAMES}",
    rf"(?:{_CONTRAST}|{_LEAVE}|{_NEVER}(?=`)|\buse {_NAME} not ){_NAMES}",
    rf"{_NAMES} (?:is|are) (?:now )?(?:banned|forbidden|not allowed|off[- ]limits|off the table)",
)
_CHOICE = (
    r"(?:\b(?:use|uses|using|run|prefer|with|(?:switch|mov|migrat|stick)\w* to|stays? (?:in|on)) "
    rf"|(?:用|改成|換成|换成) ?){_NAMES}"
)
# "Never run X without -n" is about how to run X, and no reason to forbid it.
_CONDITION = (
    r" (?:without(?! (?:ask|my|me\b|permission|approval|confirm))|before|until|while|with) "
)
_ABOUT_TOOLS = r"\b(?:use|prefer|avoid|ban|banned|forbidden|replace|switch|no more)\b|用"
_LEAD_IN = (
    r"^(?:(?:no|nope|actually|wrong|ok|okay|btw|also|that'?s (?:wrong|not right)|remember)"
    r"(?:[,.:!]| [—–-]) |(?:from now on|going forward|remember that|please),? "
    r"|(?:不對|不对|錯了|错了|記住|记住)[，,：])+"
)
_ORDINARY_NAMES = frozenset(
    """i english chinese japanese monday tuesday wednesday thursday friday saturday sunday ai pr ci
    ui id main master true false none null any all it""".split()
)
# Forbidding these would block "I'll go ahead" and "next".
_ALSO_EVERYDAY_WORDS = frozenset("go make next less express black render requests".split())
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


def suggest(sentence: str) -> Suggestion:
    """`sentence` may go on over more lines, as a card's body does; the first is the ruling."""
    text = sentence[:_MAX_READ].strip().replace("**", "").replace("’", "'")
    statements = " ".join(s for s in re.split(r"(?<=[.?!] )|(?<=[。？！\n])", text) if _states(s))
    statements = one_line(statements.replace("\n", " ; "))
    ruling = _ruling(text)

    rejected = list(_rejected(statements))
    chosen = _chosen(statements)
    actions = [action for action in ACTIONS if _forbids(statements, action)]
    names = [name for name, is_command in rejected if not is_command]
    names = [name for name in names if name.lower() not in _ALSO_EVERYDAY_WORDS]
    forbidden = [name for name in names if not any(find_words(name, other) for other in chosen)]
    commands = [name for name, is_command in rejected if is_command]
    commands += [name.lower() for name in forbidden if _is_program(name)]
    commands += [command for action in actions for command in action.commands]

    # With nothing rejected, a tool names the question only if the sentence is short and about it.
    subjects = forbidden or ([] if commands or len(ruling.split()) > 12 else chosen)
    family = next(filter(None, map(family_of, subjects)), None)
    aliases = [_qualified(family.question, ruling)] if family else []
    topics = [
        *aliases,
        *(f"no {name}" for name in [*(a.key for a in actions), *forbidden, *commands]),
    ]
    key = _slug(topics[0]) if topics else _key_from_words(ruling)
    return Suggestion(key, ruling, aliases, _unique(forbidden), _unique(commands))


def _qualified(question: str, ruling: str) -> str:
    """A project has one package manager but may have several databases: say whose."""
    subject = re.search(r"\bfor (?:the |our )?(?!this|that|now|all|every)([a-z]{3,})\b", ruling)
    return f"{subject[1]} {question}" if subject and " " not in question else question


def _states(sentence: str) -> bool:
    return not sentence.rstrip().endswith(("?", "？"))


def _ruling(text: str) -> str:
    first, _, rest = text.partition("\n")
    is_unfinished = first.rstrip().endswith(("?", "？", ":", "："))
    line = clip(f"{first} {rest}" if is_unfinished else first, _MAX_RULING)
    return re.sub(_LEAD_IN, "", line, flags=re.IGNORECASE) or line


def _rejected(text: str) -> Iterator[tuple[str, bool]]:
    """Each name or command that `text` turns down, and whether it is a command."""
    is_about_tools = bool(re.search(_ABOUT_TOOLS, text, re.IGNORECASE))
    for match, written in _turned_down(text):
        name, verbs = _bare(written), match.groupdict()
        if written[0] == "`" and (verbs.get("run") or _is_command(name)):
            yield from ((prefix, True) for prefix in _command_prefix(name))
        elif name in PROGRAMS and (words := _subcommand(text[match.end() :])):
            yield f"{name} {words}", True
        elif _is_name(written, is_about_tools or bool(verbs.get("use"))):
            yield re.sub(r"^([\w.]+\()\)$", r"\1", name), False  # `f()` would miss `f(x)`


def _turned_down(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for pattern in _REJECTIONS:
        for match in re.finditer(pattern, text, re.IGNORECASE):
            is_conditional = re.match(_CONDITION, text[match.end() :])
            if not is_conditional or match[0].lower().startswith("replace"):
                for written in re.findall(_NAME, re.sub(r" n?or ", " ", match["names"])):
                    yield match, written


def _chosen(text: str) -> list[str]:
    affirmed = re.sub(rf"{_NEVER}(?:{_USE}|{_RUN})|{_CONTRAST}(?:{_USE})?", " ; ", text, flags=re.I)
    return [
        _bare(written)
        for match in re.finditer(_CHOICE, affirmed, re.IGNORECASE)
        for written in re.findall(_NAME, match["names"])
    ]


def _forbids(text: str, action: Action) -> bool:
    pattern = rf"(?:{_NEVER}|\bno )(?:{_USE}|{_RUN}|do an? |pass )?`?(?:{action.wording})"
    return bool(re.search(pattern, text, re.IGNORECASE))


def _bare(written: str) -> str:
    return written[1:-1].strip() if written[0] in '`"“「' else written.rstrip("./-")


def _is_name(written: str, names_tool: bool) -> bool:
    """`names_tool` if the sentence is about what to use, so that a capital is evidence."""
    name = _bare(written)
    if len(name) < 2 or name.lower().removesuffix("s") in _ORDINARY_NAMES:
        return False
    if family_of(name) or (written[0] == "`" and names_tool):
        return True
    if " " in name or not name.isascii() or ("/" in name and name[0] != "@"):
        return False
    is_coined = re.search(r"[a-z][A-Z]|[a-z]{2}[._][a-z]{2}|^@|\+\+|#", name)
    return names_tool and bool(is_coined or name[0].isupper())


def _is_program(name: str) -> bool:
    family = family_of(name)
    return family is not None and family.are_commands


def _is_command(code: str) -> bool:
    program, _, arguments = code.partition(" ")
    return bool(arguments) and program in PROGRAMS | {"make", "go", "sudo"}


def _subcommand(following: str) -> str:
    """The rest of a command written without backticks, as in "never run git stash"."""
    verbs = "add|apply|clean|delete|destroy|install|merge|publish|push|rebase|reset|stash|update"
    match = re.match(rf" ((?:{verbs})\b(?: (?:-[\w-]+|\.(?= )))*)", following)
    return match[1] if match else ""


def _command_prefix(code: str) -> list[str]:
    """`code` up to its first placeholder. A pipeline has no prefix that stands for it."""
    prefix = re.split(r" (?:<|\[|\.\.\.|…|\$)", code)[0]
    return [] if re.search(r"[|;&(]", prefix) or not prefix else [prefix]


def _key_from_words(ruling: str) -> str:
    words = [word for word in _slug(ruling).split("-") if word not in _KEY_STOP_WORDS]
    key = "-".join(words[:_KEY_WORDS])
    return key[: 48 if key.isascii() else 20].strip("-") or "decision"


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower().replace("n't", "nt")))


def _unique(items: list[str]) -> list[str]:
    return list({item.lower(): item for item in items}.values())
