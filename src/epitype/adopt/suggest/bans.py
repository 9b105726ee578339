"""What a sentence forbids by name: code, commands, files and phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator

from epitype.adopt.known_tools import FAMILIES, PROGRAMS, RUN_BY_NAME
from epitype.adopt.suggest.clause import (
    CODE,
    CODES,
    NEVER,
    QUALIFIER,
    UNLESS_ASKED,
    Fields,
    RuleSentence,
    Suggestion,
    as_glob,
    can_be_run,
    commands_in,
    is_command,
    is_path,
    slug,
)
from epitype.language import patterns, stance
from epitype.language.terms import Term
from epitype.shell import command_patterns

_QUOTED = r"""["“「][^"”」\n]{2,60}["”」]"""
_NAME = rf"(?:{CODE}|{_QUOTED}|(?<![A-Za-z])[A-Za-z@][A-Za-z0-9_@/.+#-]{{0,60}}(?:\(\))?)"
_NAMES = rf"(?P<names>{CODES}|{_NAME}(?:(?:(?:, ?{_NAME})*,? n?or | ?[或、和跟] ?){_NAME})*)"
_INTRO = (
    r"(?P<intro>(?:(?! (?:if|when|where|unless) )[^.;:]){0,70}?\b(?:such as|like|e\.g\.,?) "
    r"|(?:(?:the|an?|any|old|new|legacy|raw|bare|global) )*)"
)
_USE = (
    r"(?:(?:us|introduc)(?:e|ing):? |(?:import|install|call|add|suggest)(?:ing)? (?:from )?"
    r"|使?用 ?)"
)
_RUN = r"(?:(?:run|running|execute|executing|invoke):? |(?:跑|執行|执行|運行|运行) ?)"
_PICK = r"(?:\b(?:use|uses|prefer|call|import|run|choose|chose)\b|用)"
_CONTRAST = (
    r"(?:(?:[,;—–(-] ?|\band |\bbut )(?:not|never) |\b(?:instead of|rather than) "
    r"|(?:而不是|而非|[，,]不是|取代|代替|替代)用? ?)"
)
_LEAVE = (
    r"(?:\b(?:avoid|ban|drop(?:ping)?|no more|replace|(?:switch|migrat|mov)\w* "
    r"(?:away )?(?:from|off)) |(?:禁用|停用|棄用|弃用) ?)"
)
_REJECTIONS = (
    rf"{NEVER}(?:{_USE}|(?P<run>{_RUN})){_INTRO}{_NAMES}",
    rf"(?:{_LEAVE}|(?:^|(?<=: )|(?<=[，,]))(?:{NEVER}|no |(?:forbidden|banned): )"
    rf"(?={CODE}|[a-z]{{2,}}\.[a-z]{{2}})){_NAMES}",
    rf"{_PICK}[^;]{{1,160}}?{_CONTRAST}(?:{_USE})?{_INTRO}{_NAMES}",
    rf"\b(?:use|prefer|choose|chose) (?:using )?{_NAME} (?:over|not) {_NAMES}",
    rf"\bprefer (?:using )?(?!\w+ing ){_NAME} to {_NAMES}",
    rf"(?<!e\.g\., )(?<!e\.g\. ){_NAMES} (?:is|are) (?:now |strictly )?"
    r"(?:banned|forbidden|prohibited|not allowed|off.limits)",
)
_EDIT = (
    r"(?:(?:manually |directly |hand[- ])?(?:edit|modify|touch|change)(?:ing)?(?: or \w+)?"
    r"|(?:手[動动]|直接)?(?:修改|編輯|编辑))"
)
_PROTECTIONS = (
    rf"{NEVER}{_EDIT} ?(?:(?:the|an?|any|anything|files?|generated|code|in|under|inside) )*"
    rf"(?P<names>{CODES})",
    rf"^(?:\w+ ){{0,3}}(?P<names>{CODES})[^\ue000-\uefff]{{0,80}}?{NEVER}(?:be )?{_EDIT}(?:ed)?"
    r"(?: (?:it|them|this|these))?",
)
_ASK_FIRST = (
    r"\b(?:ask|confirm|get (?:approval|permission))(?: \w+){0,3} before (?:running |using )?"
    rf"(?P<names>{CODES})"
)
_NEVER_COMMIT = rf"{NEVER}commit (?:the |your |any |an? )?(?P<names>{CODE})"
_SAYING = rf"{NEVER}(?:say|saying|tell me|(?:use|write) the (?:phrase|word)s?) {_NAMES}"
_IN_COMMITS = (
    rf"{NEVER}(?:add|include|put|mention|use|write) {_NAMES} "
    r"(?:in|to) (?:\w+ )?commit(?:s| messages?)"
)
_SUBJECT_LENGTH = (
    r"\b(?:subject|first line|commit (?:title|summary))\b[^.;]{0,30}?"
    r"(?:under|within|max(?:imum)?(?: of)?|at most|less than|exceed|to|<=?|≤) ?(\d\d\d?) char"
)
_REASON = r"[—–;:,-] (?:it|they|which)\b|\b(?:because|since)\b"
_PURPOSE = r"\)? for (?![^.;]*\b(?:when|if)\b)"
_SOURCE_FILE = r"/.*\.[a-z]{1,4}$"
_SUBCOMMAND = (
    r" ((?:add|apply|clean|delete|destroy|install|merge|publish|push|rebase|reset|stash|update)\b"
    r"(?: (?:-[\w-]+|\.(?= )))*)"
)
_ORDINARY_NAMES = frozenset(
    """i english chinese japanese monday tuesday wednesday thursday friday saturday sunday ai pr ci
    ui id main master true false none null any all it go make next less express black render
    request""".split()
)


def find(clause: RuleSentence) -> Iterator[Suggestion]:
    if not clause.find(_IN_COMMITS):
        yield from _rejections(clause)
    for match in clause.find(_SUBJECT_LENGTH) if clause.find("commit|subject") else ():
        too_long = rf"\A(?!Merge |Revert ).{{{int(match[1]) + 1}}}"
        yield Suggestion("commit-subject-length", {"forbidden_in_commits": [too_long]})
    yield from _guarded_commands(clause)
    whole = clause.with_places()
    for match in (match for pattern in _PROTECTIONS for match in whole.find(pattern)):
        paths = whole.codes_in(match["names"])
        if whole.text.startswith(" file", match.end()):
            paths = list(map(as_glob, paths))
        if paths and all(map(is_path, paths)) and whole.is_order(match.start()):
            yield Suggestion(
                slug(f"protect {paths[0]}"), {"protected": paths}, whole.condition(match)
            )
    for field, pattern in ("forbidden_in_replies", _SAYING), ("forbidden_in_commits", _IN_COMMITS):
        for match in clause.find(pattern):
            quoted = [each[1:-1].strip(".,!") for each in re.findall(_QUOTED, match["names"])]
            if texts := [*filter(None, quoted), *clause.codes_in(match["names"])]:
                entries = list(map(patterns.from_literal, texts))
                yield Suggestion(slug(f"no {texts[0]}"), {field: entries}, clause.condition(match))


def _guarded_commands(clause: RuleSentence) -> Iterator[Suggestion]:
    for match in clause.find(_ASK_FIRST):
        codes = filter(is_command, clause.codes_in(match["names"]))
        if commands := [" ".join(words) for code in codes for words in commands_in(code)]:
            fields = {"ask_commands": commands}
            yield Suggestion(slug(f"ask before {commands[0]}"), fields, clause.condition(match))
    for match in clause.find(_NEVER_COMMIT):
        names = [each for each in clause.codes_in(match["names"]) if is_path(each)]
        if names and clause.is_order(match.start()):
            commands = [f"git add {force}{name}" for name in names for force in ("", "-f ")]
            fields = {"deny_commands": commands}
            yield Suggestion(slug(f"never commit {names[0]}"), fields, clause.condition(match))


def _rejections(clause: RuleSentence) -> Iterator[Suggestion]:
    matches = [
        match
        for pattern in _REJECTIONS
        for match in clause.find(pattern)
        if (clause.is_order(match.start()) or match.start("names") == match.start())
        and _is_rejected(clause, match)
    ]
    rest = re.split(_REASON, clause.text)[0]  # a reason may well show the banned thing again
    for match in matches:
        rest = rest.replace(match["names"], " ")
    wanted = clause.codes_in(rest) + re.findall(r"\w+(?:\.\w+)+", rest)
    for match in matches:
        fields: Fields = {}
        for field, entry in _entries(clause, match, wanted):
            fields.setdefault(field, []).append(entry)
        if fields and (finding := _limited(clause, match, fields, wanted)):
            yield finding


def _limited(
    clause: RuleSentence, match: re.Match[str], fields: Fields, wanted: list[str]
) -> Suggestion | None:
    first, tail = next(iter(fields.values()))[0], clause.text[match.end() :]
    key, commands = slug(FAMILIES.get(first.lower(), f"no {first}")), fields.get("deny_commands")
    if commands and clause.find(UNLESS_ASKED):
        return Suggestion(key, {"ask_commands": commands})
    if re.match(" (?:without|before|until) ", tail):
        return None  # it is about how to use the thing
    # "Use A, not B, for logs" says what both are for. "Never use B for logs" leaves B other uses.
    is_choice = re.match(_PICK, match[0], re.IGNORECASE) and re.match(_PURPOSE, tail)
    is_free = bool(is_choice) or match[0].lower().startswith("replace")
    if commands:
        is_local = "in some folders" * bool(clause.limits)
        return Suggestion(key, fields, clause.condition(match, is_free) or is_local)
    # A snippet of code brings its own context, so where it stands adds no condition.
    is_free = is_free or (" " in first and not re.match(r" (?:when|if|for|with)\b", tail))
    condition = clause.condition(match, is_free)
    if condition and re.match(r" \w", tail) and not re.match(QUALIFIER, tail):
        return None  # "never use TypeScript enums" does not turn TypeScript down
    # A file that is to be used in its place has to use the thing itself.
    wrappers = [code.removeprefix("./") for code in wanted if re.search(_SOURCE_FILE, code)]
    exceptions = [*clause.limits.get("except_paths", ()), *filter(is_path, wrappers)]
    limits = clause.limits | ({"except_paths": exceptions} if exceptions else {})
    return Suggestion(key, fields | limits, condition)


def _entries(
    clause: RuleSentence, match: re.Match[str], wanted: list[str]
) -> Iterator[tuple[str, str]]:
    """`wanted` is the other code in the sentence, which no entry may stop."""
    is_run = bool(match.groupdict().get("run"))
    listed = re.sub(r" (?:n?or|and) |/(?=(?:npm|pnpm|yarn|bun|pip|poetry)\b)", " ", match["names"])
    for written in re.findall(_NAME, listed):
        code = "".join(clause.codes_in(written))
        name = re.sub(r"(?<=\w\.)\*$", "", code) or written.strip('"“”「」').rstrip("./-")
        subcommand = re.match(_SUBCOMMAND, clause.text[match.end() :])
        if not code and name in PROGRAMS and subcommand:
            yield "deny_commands", f"{name} {subcommand[1]}"
        elif code and (can_be_run(code) if is_run else is_command(code) and " " in code):
            commands = commands_in(code)
            pattern = " ".join(commands[0]) if len(commands) == 1 else ""
            if not command_patterns.problem(pattern) and not any(
                command_patterns.occurs_in(pattern, other) for other in wanted
            ):
                yield "deny_commands", pattern
        elif not (is_run and code) and _is_name(name, bool(code)):
            term = _term(name, wanted)
            if not any(Term(patterns.from_literal(term)).find(other) for other in wanted):
                yield "forbid", term
                if FAMILIES.get(name.lower()) in RUN_BY_NAME:
                    yield "deny_commands", name.lower()


def _is_rejected(clause: RuleSentence, match: re.Match[str]) -> bool:
    """The patterns only find what an order is about. The shared reader says which way it goes."""
    start, end = match.span("names")
    lead = clause.text[: match.start("intro") if "intro" in match.groupdict() else start]
    bare = re.sub(CODE, "x", f"{lead}x{clause.text[end:]}")
    return stance.rejects(bare, [(len(lead), len(lead) + 1)])


def _is_name(name: str, is_code: bool) -> bool:
    is_everyday = len(name) < 2 or name.lower().removesuffix("s") in _ORDINARY_NAMES
    if is_everyday or name.lower() in FAMILIES:
        return name.lower() in FAMILIES and (is_code or not is_everyday)
    if is_code:
        is_file = is_path(name) and not re.fullmatch(r"\w+\.\w{3,}", name)
        is_no_term = re.search(r"^-|\*$|\.\.\.(?!\w)|^(?:[\w-]+ ){3}", name) or name in PROGRAMS
        return bool(re.search("[A-Za-z]{2}", name)) and not (is_file or is_no_term)
    is_word = name.isascii() and " " not in name and ("/" not in name or name[0] == "@")
    return is_word and bool(
        re.search(r"[a-z][A-Z]|[a-z]{2}[._][a-z]{2}|^@|\+\+|^[A-Z][a-z]\w*$", name)
    )


def _term(code: str, wanted: list[str]) -> str:
    """What all uses of `code` have in common: its arguments are mostly an example."""
    code = re.sub(r"^//\s*(?=@)", "", code)
    call = re.fullmatch(r"([\w.@:$]+)\(([^)]*)\)", code)
    if not call:
        return code
    callee, arguments = call.groups()
    fixed = re.split(r"""["'…]|\.\.\.""", arguments)[0].strip()
    if arguments and (fixed == arguments or any(callee in other for other in wanted)):
        return f"{callee}({fixed}"
    return callee if arguments and re.search("[a-z][A-Z]", callee) else f"{callee}("
