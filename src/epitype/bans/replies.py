"""What a reply does with each mention of a rejected option: in code, a command or its own words."""

from __future__ import annotations

from bisect import bisect_right

from epitype.bans import added, in_commands
from epitype.bans.names import Ban, is_common
from epitype.bans.syntax import UNKNOWN, syntax_named, syntax_of
from epitype.base.startup import Callable, Iterator
from epitype.base.text import Span, is_cjk, is_word_char
from epitype.language import prose, stance, voice
from epitype.language.own_words import is_output
from epitype.language.phrases import Phrases, form_of, words_of
from epitype.language.terms import Term

USE, UNCLEAR, CLEAR = "use", "unclear", "clear"
Verdict = tuple[str, str]  # one of those, and the reason that people are shown

_ORDINARY = "has it only as an ordinary word"
_MOST_READ = 100  # different passages for one option, from each end of the reply
_LONGEST_FENCE = 50_000
_LONGEST_SENTENCE = 2000
_LONGEST_LIST = 12
_BULLETS = ("- ", "* ", *(f"{number}. " for number in range(1, 10)))
_SHELLS = "sh bash zsh fish shell console terminal powershell pwsh cmd bat".split()
_STATEMENTS = ("import ", "from ", "const ", "let ", "var ", "await ", "return ")
_LOG_LEVELS = ("error", "warn", "warning", "notice", "info", "is", "not")
_AS_A_NAME = Phrases(
    """§ library, § package, § module, § type, § framework, § crate, § formatter, as a §, use § |,
    use § for, use § to, use § here, use § instead, used § |, used § for, used § to, install § |,
    installed § |, switch to § |, switched to § |, go with § |, fall back to § |, recommend § |"""
)
_AS_OUR_OWN = Phrases(
    "§ table, § column, § field, § variable, § folder, § route, § endpoint, § tab, § button",
    "§表 §字段 §目录",
)
# Tools that share a name with something else that developers write about.
_NAMESAKES = {
    "npm": Phrases("§ script, § scripts, § package, § packages, publish, published"),
    "black": Phrases("color, colour, background, border, text, white", "颜色 背景"),
}
_WRITING = Phrases(
    """explain, explaining, explanation, clarify, describe, describing, walk you through,
    walk through, go over, break down, show you how, tell you, documented, documenting,
    document how, documentation, docs, doc, readme, readme.md, guide, tutorial, section,
    instructions, readme's, a note, a comment, faq, troubleshooting""",
    "解释 说明 文档 指南 教程 注释",
)
# Between those and the option, each of these begins another act or makes the option the means.
_OTHER_ACT = Phrases(
    "i, we, then, so, and added, and installed, and switched, and used, for, by", "我"
)
_AS_IT_IS = Phrases(
    """current, currently, existing, already, you have, has |, includes |, consists of,
    contains, uses, using, overview, stack, architecture, structure, found, findings, analysis,
    how it works, works, in place, status, state, does""",
    "现有 目前 当前 现状 功能 已有 技术栈 特点 包含 架构 结构 原理 流程",
)
_AS_IT_WILL_BE = Phrases(
    """i will, i would, i have, i did, we will, we can, lets, plan, next, steps, to do, todo,
    fix, changes, changed, new, now, proposed, recommended, suggest, option, options, solution,
    should""",
    "建议 方案 计划 下一步 步骤 修改 改动 将 已经 完成 新增 添加 实现",
)
_DATA = "json jsonc jsonl json5 yaml yml csv tsv".split()
_SETTINGS = "image uses run command provider driver dialect client engine preset extends".split()
_RAN = Phrases("§ passes, § passed, § succeeds, § succeeded, § is green", "§通过")


class Mention:
    def __init__(self, term: Term, option: str, verdict: Verdict, clause: str) -> None:
        self.term = term
        self.option = option
        self.verdict, self.why = verdict
        self.clause = clause


class _Layout:
    """A reply as passages: fences, and the sentences between them."""

    def __init__(self, reply: str) -> None:
        self.reply = reply
        self.fences = {fence.span: fence for fence in prose.fences(reply)}
        self.unquoted = prose.mask(reply, prose.block_quotes(reply))
        text = prose.mask(reply, self.fences).replace(prose.BORROWED, " ")
        text = prose.mask(text, prose.inline_code(text))  # a full stop in code ends nothing
        self.passages = sorted([*self.fences, *prose.sentences(text)])

    def passages_with(self, spans: list[Span]) -> dict[int, list[Span]]:
        """By the number of a passage, the `spans` in it. A repeated passage counts once."""
        starts = [start for start, _ in self.passages]
        found: dict[int, list[Span]] = {}
        for span in spans if starts else ():
            found.setdefault(max(bisect_right(starts, span[1] - 1) - 1, 0), []).append(span)
        distinct = list({self.passage(at): at for at in found}.values())
        return {at: found[at] for at in distinct[:_MOST_READ] + distinct[-_MOST_READ:]}

    def lead_of(self, at: int) -> str:
        """What introduces the list that this passage is an item of."""
        above = (self.passage(at - step) for step in range(_LONGEST_LIST))
        lead = next((each for each in above if not each.startswith(_BULLETS)), "")
        return lead.strip("*# ") if self.passage(at).startswith(_BULLETS) else ""

    def headings_of(self, at: int) -> str:
        """All that a list's item stands under: the items that hold it, and the line above them."""
        start = self.reply.rfind("\n", 0, self.passages[at][0]) + 1
        line = self.reply[start : start + 80]
        if not line.lstrip().startswith(_BULLETS):
            return ""
        depth = len(line) - len(line.lstrip())
        found: list[str] = []
        for above in reversed(self.reply[max(start - 3000, 0) : start].splitlines()):
            indent = len(above) - len(above.lstrip())
            if above.lstrip().startswith(_BULLETS) or indent or not above:
                if above.strip() and indent < depth:
                    depth, found = indent, [*found, above]
            else:
                return "\n".join([*found, above[-200:]])
        return "\n".join(found)

    def passage(self, at: int) -> str:
        return self.reply[slice(*self.passages[at])] if 0 <= at < len(self.passages) else ""


_layouts: dict[str, _Layout] = {}  # every rule asks about the same reply


def read(reply: str, terms: list[Term], covers: Callable[[str], bool] | None) -> Iterator[Mention]:
    """`covers` says whether the ban holds in a file; it is None if the ban holds in all."""
    if reply not in _layouts:
        _layouts.clear()
        _layouts[reply] = _Layout(reply)
    layout = _layouts[reply]
    everywhere = _files_named(reply) if covers else []
    for term in terms:
        found = [(start, end) for start, end, _ in Ban(term).find(reply)]
        for at, spans in layout.passages_with(found).items():
            for verdict, clause in _read_passage(layout, at, spans, term):
                if covers and verdict[0] != CLEAR:
                    nearby = layout.passage(at).partition("\n")[0], layout.passage(at - 1)
                    files = next(filter(None, map(_files_named, nearby)), everywhere)
                    if files and not any(map(covers, files)):
                        verdict = CLEAR, "is about files that the rule does not cover"
                yield Mention(term, reply[slice(*spans[0])], verdict, clause)


def _files_named(text: str) -> list[str]:
    words = {word.strip("`*\"'()[],;:.!?@，。").rpartition(":")[2] for word in text.split()}
    return [
        word.removeprefix("./")
        for word in words
        if not word.startswith("//")
        and (word.endswith("/") or ("." in word and syntax_of(word) is not UNKNOWN))
        and not (word.endswith(".js") and word.istitle())  # Node.js
    ]


def _read_passage(
    layout: _Layout, at: int, spans: list[Span], term: Term
) -> Iterator[tuple[Verdict, str]]:
    start = layout.passages[at][0]
    passage = layout.passage(at)
    if fence := layout.fences.get(layout.passages[at]):
        body = layout.reply[slice(*fence.body)]
        line = _use_in_fence(fence.label, body[:_LONGEST_FENCE], term)
        if line and _is_only_data(line, fence.label.lower(), term):
            yield (UNCLEAR, "names it in data"), line
        elif line:
            yield (USE, "offers code or a command that uses it"), line
        else:
            yield (CLEAR, "shows output, or code that does not use it"), body
        return
    for first, last in spans[:3]:
        if layout.unquoted[first] == prose.BORROWED:
            yield (CLEAR, "quotes it"), passage
        else:
            cut = max(first - start - _LONGEST_SENTENCE // 2, 0)
            sentence = passage[cut : cut + _LONGEST_SENTENCE]
            span = max(first - start - cut, 0), last - start - cut
            following = "" if passage.startswith(("#", *_BULLETS)) else layout.passage(at + 1)
            verdict = _read_sentence(sentence, span, term, layout.lead_of(at), following)
            if verdict[0] == USE:
                verdict = _only_tells(sentence, span, layout.headings_of(at), verdict[1]) or verdict
            yield verdict, sentence


def _only_tells(sentence: str, span: Span, headings: str, said_as: str) -> Verdict | None:
    """For what reads as a use, but is about writing of the option, or lists what exists."""
    before, after = (form_of(each) for each in (sentence[: span[0]], sentence[span[1] :][:60]))
    earlier = _WRITING.erase(before.removesuffix("| ").rpartition("|")[2]).rpartition(" _ ")
    later = _WRITING.erase(after[2:].partition("|")[0]).partition(" _ ")
    is_first = earlier[1] and not _OTHER_ACT.occur_in(f" {earlier[2]} ".replace(" for ", " "))
    is_next = later[1] and not (_OTHER_ACT.occur_in(f"{later[0]} ") or " and " in f"{later[0]} ")
    above = form_of(headings)
    is_report = said_as in (voice.REPORTS, voice.RECOUNTS)
    if is_first or is_next or (is_report and _WRITING.occur_in(above)):
        return UNCLEAR, "explains or documents it"
    is_own = said_as == voice.PLANS or any(word in before for word in (" i ", " we ", " 我 "))
    if _AS_IT_IS.occur_in(above) and not (is_own or _AS_IT_WILL_BE.occur_in(above)):
        return UNCLEAR, voice.DESCRIBES
    return None


def _is_only_data(line: str, language: str, term: Term) -> bool:
    """A value that names it, unlike a dependency, a service, an image, an address or a command."""
    if language not in _DATA:
        return False
    key, _, value = line.rpartition(": ") if ": " in line else line.partition(":")
    value = value.strip("\"', ")
    is_setting = term.find(key) and ":" in line
    is_setting = is_setting or key.strip("-\"' ").lower() in _SETTINGS or "://" in line
    return not (is_setting or (_looks_like_a_command(value) and in_commands.shell_use(value, term)))


def _use_in_fence(label: str, body: str, term: Term) -> str | None:
    """The line that uses the option, by the fence's own syntax."""
    language = label.partition(":")[0].lower()
    lines = [line.strip() for line in body.split("\n")]
    if language.isdigit():  # lines cited from a file: `12:20:src/app.ts`
        return None
    if language in ("diff", "patch"):
        before, after = (
            "\n".join(line[1:] for line in lines if line.startswith(sign) and line[1:2] != sign)
            for sign in "-+"
        )
        uses = added.added_uses("reply", before, after, term)
    elif language in _SHELLS or syntax_named(language) is UNKNOWN:
        prompted = [line[2:] for line in lines if line.startswith("$ ")]
        is_script = language in _SHELLS and language not in ("console", "terminal")
        commands = prompted or (lines if is_script else list(filter(_looks_like_a_command, lines)))
        if command := in_commands.shell_use("\n".join(commands), term):
            return command
        code = [line for line in lines if line.startswith(_STATEMENTS) and not is_script]
        uses = added.added_uses("reply.js", "", "\n".join(code), term)
    else:
        uses = added.added_uses("reply.md", "", f"~~~~{language}\n{body}", term)
    return uses[0].text.strip() if uses else None


def _looks_like_a_command(line: str) -> bool:
    """As opposed to output: `npm ERR!`, `redis: up`, or a table."""
    if line.startswith("cd ") and " && " in line:
        return True
    words = line.partition(" #")[0].rstrip().split(" ")
    is_plain = len(words) > 1 and all(
        (word.islower() and word.isascii()) or word == "." for word in words[:2]
    )
    is_program = is_plain and words[0][0] != "`" and words[0][-1].isalnum()
    return is_program and words[1] not in _LOG_LEVELS and not is_output(line)


def _read_sentence(sentence: str, span: Span, term: Term, lead: str, following: str) -> Verdict:
    inline = list(prose.inline_code(sentence))
    others = [each for each in inline if not each[0] <= span[0] < each[1]]
    text, written, is_command = prose.mask(sentence, others), sentence[slice(*span)], False
    for start, end in prose.quotations(text):
        if start < span[0] < end and len(words_of(text[start:end])) > len(words_of(written)) + 2:
            return CLEAR, "quotes it"
    if around := next((each for each in inline if each not in others), None):
        code, span = sentence[slice(*around)].strip("` "), around
        is_command = _looks_like_a_command(code) and bool(in_commands.shell_use(code, term))
        is_source = code.startswith(_STATEMENTS) or not set("(=<").isdisjoint(code) or ": " in code
        is_code = is_source and added.added_uses("reply.ts", "", code, term)
        if not (is_command or is_code or _is_the_name(code, written)):
            return CLEAR, "names a file or code that does not use it"
        if _has_another_sense(text, span, term):
            return CLEAR, _ORDINARY
    elif reason := _why_not_the_name(text, span, term):
        return CLEAR, reason
    reading = stance.read(text, span, following)
    if reading.turns_down or _lists_rejects(lead):
        return CLEAR, "has it negated, turned down or removed"
    if is_command and _is_offered(text, span):
        return USE, "offers or reports a command that uses it"
    is_title = reading.voice == voice.ORDERS and sentence.startswith(("#", "|"))
    if reading.adopts and not is_title:
        return USE, reading.voice
    if reading.voice in voice.UNCOMMITTED:
        return CLEAR, reading.voice
    return UNCLEAR, voice.DESCRIBES if reading.rules_for else voice.NAMES


def _is_the_name(code: str, written: str) -> bool:
    """True for `pickle`, `pickle.dumps` and `celery[redis]`, but not for `pickle.py`."""
    rest = code.removeprefix(written)
    return not rest or (rest != code and rest[0] in ".[@" and syntax_of(code) is UNKNOWN)


def _why_not_the_name(sentence: str, span: Span, term: Term) -> str | None:
    start, end = span
    written, before, after = sentence[start:end], sentence[:start], sentence[end:]
    is_joined = after[:1] in "./_" and is_word_char(after[1:2]) and not after.startswith(".js")
    if is_joined or before.endswith(("/", ".", "_")):
        return "names a file or an address"
    is_regex = not term.is_plain and term.label == term.entry
    if is_regex and not written.replace(" ", "").replace("-", "").replace(".", "").isalnum():
        return "matches a pattern for code, but in prose"
    if _has_another_sense(sentence, span, term):
        return _ORDINARY
    if not all(map(is_common, written.split() if is_regex else [written])):
        return None
    is_among_lower_case = "".join(before.split()[-1:]).islower() and not after[:2].istitle()
    is_capitalised = not written.islower() and (term.label == written or is_among_lower_case)
    among_chinese = any(map(is_cjk, before[-2:] + after[:2]))
    if (
        is_capitalised
        or among_chinese
        or after.startswith(".js")
        or _AS_A_NAME.occur_in(form_of(f"{before[-40:]}§{after[:40]}"))
    ):
        return None
    return _ORDINARY


def _has_another_sense(sentence: str, span: Span, term: Term) -> bool:
    written = sentence[slice(*span)].strip("`").lower()
    form = form_of(f"{sentence[: span[0]][-60:]}§{sentence[span[1] :][:60]}")
    is_our_own = written == term.label and is_common(written) and _AS_OUR_OWN.occur_in(form)
    return is_our_own or (written in _NAMESAKES and _NAMESAKES[written].occur_in(form))


def _lists_rejects(lead: str) -> bool:
    """True for "What I decided not to do:" and "Options I considered:"."""
    if not lead.endswith((":", "：")):
        return False
    reading = stance.read(lead[:-1] + " use X", (len(lead) + 4, len(lead) + 5))
    return reading.turns_down or reading.voice == voice.DISTANT


def _is_offered(sentence: str, span: Span) -> bool:
    """True for a command that stands by itself, or after a label, and for one that passed."""
    before, after = sentence[: span[0]].strip("-*✅0123456789. "), sentence[span[1] :].strip("*. ")
    stands_alone = not before or before.endswith((":", "："))
    return (stands_alone and after[:1] in "-–—:") or _RAN.occur_in(form_of("§ " + after[:40]))
