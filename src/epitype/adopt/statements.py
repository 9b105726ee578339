"""The sentences of a Markdown file that could be rules, each with what stands around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from epitype.base.text import one_line
from epitype.language import prose
from epitype.language.phrases import WRONG_MARKS

_ITEM = re.compile(r"\s*(?:>\s*)*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_NO_RULES = re.compile(
    r"\W*(?:(?:bad|good|wrong|incorrect|for|usage) )?examples?\b|\W*(?:bad|wrong|incorrect)\W*$"
    r"|.*\b(?:alternatives|(?:options?|approaches) considered|considered options|rejected)\b"
    r"|\W*(?:change ?log|history|troubleshooting|why)\W*$",
    re.IGNORECASE,
)
_OPENS_LIST = re.compile(r"(?:before|after) \w|avoid:?$", re.IGNORECASE)
_DO_NOTS = re.compile(
    r"\W*(?:never(?: do(?: this)?)?|do nots?|don['’]?ts?|(?:what|things) not to do)\W*$",
    re.IGNORECASE,
)
_MISTAKES = re.compile(r".*\b(?:anti-?patterns?|mistakes)\b", re.IGNORECASE)
_NEGATION = r"(?i)(?:never|not?|do not|don['’]?t|avoid)\b|不|禁止"
_BEFORE_OBJECT = r"(?i)((?:never|not|n't|avoid)(?: use| run| edit| modify)?):$"
_BANNED_COMMANDS = re.compile(
    r"(?i)\W*(?:forbidden|banned|prohibited) (?:\w+ )?(?:commands|operations)"
)
_LABEL = re.compile(r"\W{0,3}\*\*[^*]{1,40}(?::\*\*|\*\*:)")
_LINE_END = r"(?<![，、,])\n(?=[\u3000-\u9fff])|(?<=[\u4e00-\u9fff])\n"  # Chinese is not wrapped
_LEAVE_IT = re.compile(
    r"(?i)(?:never|do not|don['’]?t) (?:hand-)?(?:edit|modify)(?: [a-z ]{1,20})?\W*$"
)
_CHECKS_TABLE = re.compile(
    r"(?i)\|[^|]*(?:chang|touch|edit)[^|]*\|[^|]*(?:check|run|test|verif)[^|]*\|$"
)
_SCOPE = re.compile(
    r"(?i)(?:in|inside|within|under|on|for(?! example))\b.{1,60}:$|.*\bappl(?:y|ies) only\b"
)
_HEDGE = re.compile(r"(?i)\b(?:if|when|or|only|optional)\b")
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console")
_LONGEST_LEAD = 120


@dataclass(frozen=True)
class Statement:
    text: str
    first: int  # line numbers
    last: int
    headings: tuple[str, ...] = ()  # over it, the outermost first
    rest: str = ""  # of its paragraph or item
    lead: str = ""  # that opens its list
    label: str = ""  # of the item under which it is nested, as in "For migrations:"
    is_reworded: bool = False  # from a table's row


@dataclass
class _Block:
    """A paragraph or an item of a list, which may be wrapped."""

    first: int
    lead: str  # the words that open its list, such as "Never:"
    headings: tuple[str, ...]
    lines: list[str] = field(default_factory=list)
    is_reworded: bool = False
    label: str = ""

    def statements(self) -> Iterator[Statement]:
        text = "\n".join(self.lines)
        flat = re.sub(_LINE_END, "\0", text).replace("\n", " ").replace("\0", "\n")
        spans = list(prose.sentences(prose.mask(flat, prose.inline_code(flat))))
        if flat.startswith("`") and spans[1:] and _LEAVE_IT.match(_plain(flat[slice(*spans[1])])):
            spans[:2] = [(0, spans[1][1])]  # "`man/`: generated. Don't edit."
        for start, end in spans:
            sentence = _plain(flat[start:end])
            if not _NO_RULES.match(sentence.partition(":")[0] if ":" in sentence[:30] else ""):
                first, last = (self.first + text.count("\n", 0, at) for at in (start, end))
                words = self._opening(sentence) if start == 0 else sentence
                rest = _plain(flat[end : end + 1000])
                lead = "" if start else self.lead
                yield Statement(
                    words, first, last, self.headings, rest, lead, self.label, self.is_reworded
                )

    def _opening(self, sentence: str) -> str:
        """What is marked as wrong is no order: "❌ Use `npm`" does not ask for npm."""
        bare = sentence.lstrip(f"{WRONG_MARKS}\ufe0f ")
        is_negated, is_under_never = re.match(_NEGATION, bare), re.match(_NEGATION, self.lead)
        if is_negated and (is_under_never or self.lead == WRONG_MARKS):
            return bare
        if self.lead == WRONG_MARKS or (bare != sentence and not (is_negated or is_under_never)):
            return ""
        return f"{self.lead} {bare}".strip()


def read(text: str) -> list[Statement]:
    return [each for block in _blocks(text) for each in block.statements() if each.text]


def _blocks(text: str) -> Iterator[_Block]:
    block, lead, skipped_level, has_checks = None, "", 0, False
    titles: dict[int, str] = {}
    labels: dict[int, str] = {}  # by their indentation; a paragraph's is -1
    for number, line in enumerate(_without_code(text).split("\n"), 1):
        heading, item, is_row = _HEADING.match(line), _ITEM.match(line), line.lstrip()[:1] == "|"
        if block and (heading or item or is_row or not line.strip() or _LABEL.match(line)):
            yield block
            if not block.lead and (ending := _lead_of(block)):
                lead = ending
            block = None
        over = tuple(titles.values())
        has_checks = is_row and (has_checks or bool(_CHECKS_TABLE.match(line.strip())))
        if heading:
            labels = {}
            level, title = len(heading[1]), _plain(heading[2])
            titles = {at: each for at, each in titles.items() if at < level} | {level: title}
            if level <= skipped_level or not skipped_level:
                skipped_level = level if _NO_RULES.match(title) else 0
            lead = _lead_from(title) or (
                f"{title.rstrip(':')}:" if _OPENS_LIST.match(title) else ""
            )
            if not (lead or skipped_level) and re.match(_NEGATION, title) and "`" in title:
                yield _Block(number, "", tuple(titles.values())[:-1], [title])
        elif has_checks and not skipped_level and line.count("|") == 3 and "`" in line:
            changed, check = (cell.strip() for cell in line.split("|")[1:3])
            yield _Block(number, "", over, [f"After changing {changed}, run {check}"], True)
        elif line.strip() and not (skipped_level or is_row):
            is_commands = line.startswith("`") and line.rstrip().endswith(("`", ")"))
            if not (block or item or is_commands or (lead == "Never run" and line.endswith(":"))):
                lead = ""
            depth = len(line) - len(line.lstrip()) if item else -1
            if not (block or (is_commands and not item)):
                labels = {at: each for at, each in labels.items() if at < depth}
            if not _NO_RULES.match(lead):
                opening, label = re.sub(_BEFORE_OBJECT, r"\1", lead), " ".join(labels.values())
                block = block or _Block(number, opening, over, label=label)
                block.lines.append(line[item.end() :] if item else line.strip("> \t"))
                if not block.lines[1:] and _SCOPE.match(words := _plain(block.lines[0])):
                    labels[depth] = words
    if block:
        yield block


def _lead_of(block: _Block) -> str:
    """A list goes on from "Before you commit, run:" or "Never:", but not from a mere label."""
    text = _plain(" ".join(block.lines)).rpartition(". ")[2]
    goes_on = re.search(r"(?i)\b(?:before|after|if|when|never|not|don't|avoid|only)\b", text)
    if not text.endswith(":") or len(text) > _LONGEST_LEAD:
        return ""
    return _lead_from(text) or (text if goes_on or _NO_RULES.match(text) else "")


def _lead_from(title: str) -> str:
    """For a title over things that are not to be done."""
    if _BANNED_COMMANDS.match(title):
        return "Never run"
    return "Never" if _DO_NOTS.match(title) else WRONG_MARKS if _MISTAKES.match(title) else ""


def _without_code(text: str) -> str:
    """Every line stays in place. A shell block becomes one line, which lists its commands."""
    pieces, position = [], 0
    for fence in prose.fences(text):
        body = text[slice(*fence.body)].split("\n") if fence.label in _SHELLS else []
        commands = [line.partition("#")[0].strip("$ \t") for line in body if "`" not in line]
        listed = ", ".join(f"`{command}`" for command in commands if command)
        comments = (line.partition("#")[2].strip() for line in body)
        listed += "".join(f" ({each})" for each in comments if listed and _HEDGE.search(each))
        pieces += [text[position : fence.span[0]].rstrip(" \t"), listed]
        pieces.append("\n" * text.count("\n", *fence.span))
        position = fence.span[1]
    joined = "".join([*pieces, text[position:]])
    hidden = r"(?s)\A---\n.*?\n---\n|<!--.*?(?:-->|\Z)|<example>.*?(?:</example>|\Z)"
    hidden += r"|~~[^~\n]+~~"
    return re.sub(hidden, lambda match: "\n" * match[0].count("\n"), joined)


def _plain(text: str) -> str:
    """Without emphasis and the targets of links, outside code."""
    markup = r"(`[^`]*`)|\[([^\][]*)\]\([^()]*\)|\*\*|__(?=\W|$)|(?<!\w)__"
    return one_line(re.sub(markup, lambda match: match[1] or match[2] or "", text))
