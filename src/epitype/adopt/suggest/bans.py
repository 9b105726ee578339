"""What a sentence forbids by name: code, commands, files and phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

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
)
from epitype.language import patterns, stance
from epitype.language.terms import Term
from epitype.shell import command_patterns

_QUOTED = r"""(?:["“「][^"”」\n]{2,60}["”」]|(?<!\w)'[^'\n]{2,60}'(?!\w))"""
_NAME = rf"(?:{CODE}|{_QUOTED}|(?<![A-Za-z])[A-Za-z@][A-Za-z0-9_@/.+#-]{{0,60}}(?:\(\))?)"
_TOOL = rf"(?:{'|'.join(map(re.escape, FAMILIES))})\b"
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
    rf"(?:{_LEAVE}|(?:^|(?<=: )|(?<=[，,]))(?:no (?:more )?(?={_TOOL})"
    rf"|(?:{NEVER}|no |(?:forbidden|banned): )(?={CODE}|[a-z]{{2,}}\.[a-z]{{2}}))){_NAMES}",
    rf"{_PICK}(?P<choice>[^;]{{1,160}}?){_CONTRAST}(?:{_USE})?{_INTRO}{_NAMES}",
    rf"\b(?:use|prefer|choose|chose) (?:using )?{_NAME} (?:over|not) {_NAMES}",
    rf"\bprefer (?:using )?(?!\w+ing ){_NAME} to {_NAMES}",
    rf"(?<!e\.g\., )(?<!e\.g\. ){_NAMES} (?:is|are) (?:now |strictly )?"
    r"(?:banned|forbidden|prohibited|not allowed|off.limits)",
)
_EDIT = (
    r"(?:(?:manually |directly |hand[- ])?(?:edit|modify|touch|change)(?:ing)?(?: or \w+)?"
    r"|(?:手[動动]|直接)?(?:修改|編輯|编辑|改[动動]))"
)
_PROTECTIONS = (
    rf"{NEVER}{_EDIT} ?(?:(?:the|an?|any|anything|files?|generated|code|in|under|inside) )*"
    rf"(?P<names>{CODES})",
    rf"^(?:\w+ ){{0,3}}(?P<names>{CODES})(?P<about>[^\ue000-\uefff]{{0,80}}?){NEVER}(?:be )?{_EDIT}"
    r"(?:ed)?(?: (?:it|them|this|these))?(?! ?[\ue000-\uefff]| (?:the|an?|any) )",
)
_ASK_FIRST = (
    r"\b(?:ask|confirm|get (?:approval|permission))(?: \w+){0,3} before (?:running |using )?"
    rf"(?P<names>{CODES})"
)
_NEVER_COMMIT = rf"{NEVER}commit (?:the |your |any |an? )?(?P<names>{CODES})(?: \w+s\b)?"
_SAYING = rf"{NEVER}(?:say|saying|tell me|(?:use|write) the (?:phrase|word)s?) {_NAMES}"
_IN_COMMITS = (
    rf"{NEVER}(?:add|include|put|mention|use|write) {_NAMES} "
    r"(?:in|to) (?:\w+ )?commit(?: messages?|s)"
)
_SUBJECT_LENGTH = (
    r"(?:\b(?:keep|limit) )?(?:the )?(?:commit )?(?:message )?"
    r"\b(?:subject|first line|commit (?:title|summary))s?\b(?: lines?)?(?P<between>[^.;]{0,30}?)"
    r"(?:under|within|max(?:imum)?(?: of)?|at most|less than|exceed|to|<=?|≤) ?(?P<most>\d\d\d?)"
    r" char\w*(?: or (?:less|fewer))?"
)
_FILE_LENGTH = (
    r"(?:\b(?:keep|limit) (?:(?:all|each|every|source|code) )*files? (?:to|under|below|within)"
    r"|\b(?:(?:all|source|code) )*files (?:must|should) (?:(?:be|stay) (?:under|below)|not exceed)"
    r"|\bno (?:source )?files? (?:over|above|longer than|may exceed)) (?P<most>\d{2,4}) lines"
    r"(?: of code| long)?"
)
_NOT_SOURCE = "*.{md,json,lock,yaml,yml,toml,svg,snap,csv,txt,sum}"
_REASON = r"[—–;:,-] (?:it|they|which)\b|\b(?:because|since)\b"
_LIMITING = r"\b(?:for|when|if|in|inside|on|to|with(?:in|out)?|where|only|unless)\b.*"
_FREE = r" (?:any|here|again|ever|because|since|instead|please|and|but|so)"
_ABOUT_GIT = r"\b(?:commits?|prs?|pull requests?|branch\w*)\b"
# What stands for something else: a quoted value, `<name>`, `fooBar`, or a call within a call.
_EXAMPLE = r"""["'…]|\.\.\.|<\w[\w -]*>|\(.*\(|(?<![a-z])(?:[Ff]oo|[Ss]ome|[Mm]y|[Xx]xx)(?![a-z])"""
_GENERICS = r"(?:typing\.(?=\w+$)|(?=\w+\[|Optional$|Union$))(Optional|Union|List|Dict|Set|Tuple)\b"
_WITH_COLONS = ("rails", "rake")  # `rails db` is the family of `rails db:drop`
_SOURCE_FILE = r"/.*\.[a-z]{1,4}$"
_SUBCOMMAND = (
    r" ((?:add|apply|clean|delete|destroy|install|merge|publish|push|rebase|reset|stash|update)\b"
    r"(?: (?:-[\w-]+|\.(?= )))*)"
)
_ORDINARY_NAMES = frozenset(
    """i english chinese japanese monday tuesday wednesday thursday friday saturday sunday ai pr ci
    ui id main master true false none null any all it go make next less express black render
    request javascript typescript python java html css""".split()
)


def find(clause: RuleSentence) -> Iterator[Suggestion]:
    if not clause.find(_IN_COMMITS):
        yield from _rejections(clause)
    yield from _lengths(clause)
    yield from _guarded_commands(clause)
    yield from _protections(clause.with_places())
    for field, pattern in ("forbidden_in_replies", _SAYING), ("forbidden_in_commits", _IN_COMMITS):
        for match in clause.find(pattern):
            quoted = [each[1:-1].strip(".,!") for each in re.findall(_QUOTED, match["names"])]
            if texts := [*filter(None, quoted), *clause.codes_in(match["names"])]:
                entries = list(map(patterns.from_literal, texts))
                yield clause.suggests(f"no {texts[0]}", {field: entries}, match[0])


def _lengths(clause: RuleSentence) -> Iterator[Suggestion]:
    for match in clause.find(_SUBJECT_LENGTH) if clause.find("commit|subject") else ():
        fields = {"forbidden_in_commits": [rf"\A(?!Merge |Revert ).{{{int(match['most']) + 1}}}"]}
        # In `type(scope): subject`, the subject is only what follows the colon.
        form = next((code for code in clause.codes if "subject" in code), "")
        found = clause.suggests("commit subject length", fields, match[0], condition=form)
        yield replace(found, in_words=f"a first line of over {match['most']} characters")
    for match in clause.find(_FILE_LENGTH):
        limit = {"max_lines": int(match["most"]), "except_paths": [_NOT_SOURCE], **clause.limits}
        yield clause.suggests("file length", limit, match[0])


def _protections(clause: RuleSentence) -> Iterator[Suggestion]:
    for match in (match for pattern in _PROTECTIONS for match in clause.find(pattern)):
        paths = clause.codes_in(match["names"])
        if clause.text.startswith(" file", match.end()):
            paths = list(map(as_glob, paths))
        if paths and all(map(is_path, paths)) and clause.is_order(match.start()):
            about = match.groupdict().get("about") or ""
            is_plain = not about.strip(" :—–-,") or re.search("(?i)generat|vendor|read.only", about)
            fields, condition = {"protected": paths}, "" if is_plain else about.strip()
            yield clause.suggests(f"protect {paths[0]}", fields, match[0], condition=condition)


def _guarded_commands(clause: RuleSentence) -> Iterator[Suggestion]:
    for match in clause.find(_ASK_FIRST):
        codes = clause.codes_in(match["names"])
        commands = [" ".join(words) for code in codes for words in commands_in(code)]
        if commands and all(map(is_command, codes)):
            yield clause.suggests(f"ask before {commands[0]}", {"ask_commands": commands}, match[0])
    for match in clause.find(_NEVER_COMMIT):
        names = clause.codes_in(match["names"])
        if names and all(map(is_path, names)) and clause.is_order(match.start()):
            # `.env` is a file and `.orig` a suffix, and nothing tells them apart.
            spellings = (each for name in names for each in (name, f"-f {name}", as_glob(name)))
            fields = {"deny_commands": [f"git add {each}" for each in dict.fromkeys(spellings)]}
            yield clause.suggests(f"never commit {names[0]}", fields, match[0])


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
        unread = ""
        listed = re.sub(r" (?:n?or|and) |/(?=(?:npm|pnpm|yarn|bun|pip)\b)", " ", match["names"])
        for written in re.findall(_NAME, listed):
            entries = list(_entries(clause, match, written, wanted))
            for field, entry in entries:
                fields.setdefault(field, []).append(entry)
            if not entries or _is_unsure(clause.spelled(written), *entries[0]):
                unread = unread or written
        if fields and (finding := _limited(clause, match, fields, wanted)):
            yield replace(finding, condition=finding.condition or clause.spelled(unread))


def _is_unsure(written: str, field: str, entry: str) -> bool:
    """Whether it may be a mere word, or one example of what is meant."""
    if field == "deny_commands":
        has_value = re.search(r" --?\w\S* (?:[^-]|--)", entry)
        return bool(has_value or re.search(_EXAMPLE, entry))
    if not written.startswith("`"):
        return entry.lower() not in FAMILIES and not re.search(r"\w\.\w", entry)
    return field == "forbid" and bool(re.search(_EXAMPLE, entry))


def _limited(
    clause: RuleSentence, match: re.Match[str], fields: Fields, wanted: list[str]
) -> Suggestion | None:
    first, tail = next(iter(fields.values()))[0], clause.text[match.end() :]
    name = re.sub(r"\\b|\\", "", first)
    key, commands = FAMILIES.get(first.lower(), f"no {name}"), fields.get("deny_commands")
    subcommand = re.match(_SUBCOMMAND, tail) if commands else None
    read = [match[0], subcommand[0] if subcommand else ""]
    if commands and (asked := clause.find(UNLESS_ASKED)):
        return clause.suggests(key, {"ask_commands": commands}, *read, asked[0][0])
    if re.match(" (?:without|before|until) ", tail):
        return None  # it is about how to use the thing
    is_word = not (commands or clause.codes_in(match["names"]) or "." in first)
    if is_word and re.match(r" \w|-\w", tail) and not re.match(f"{QUALIFIER}|{_FREE}", tail):
        return None  # "never use Redux thunks" does not turn Redux down
    purpose = re.search(_LIMITING, re.split(_PICK, match.groupdict().get("choice") or "")[-1])
    condition = purpose[0].strip() if purpose and first.lower() not in FAMILIES else ""
    if not commands and (
        aside := re.search(r"[^,;]*[(（][^)）]*$", clause.text[: match.start("names")])
    ):
        condition = aside[0].strip(" (（")  # in brackets, it is about what stands before them
    if not commands and (about_git := clause.find(_ABOUT_GIT)):
        if all(each.endswith(":") for each in fields.get("forbid", ["x"])):
            return _commit_prefixes(clause, fields["forbid"], match[0])
        condition = about_git[0][0]
    # A file that is to be used in its place has to use the thing itself.
    wrappers = [code.removeprefix("./") for code in wanted if re.search(_SOURCE_FILE, code)]
    wrappers = wrappers if re.search(f"(?i){_PICK}", clause.text) and not commands else []
    exceptions = [*clause.limits.get("except_paths", ()), *filter(is_path, wrappers)]
    limits = clause.limits | ({"except_paths": exceptions} if exceptions else {})
    if "forbid_regex" not in fields:
        return clause.suggests(key, fields | limits, *read, condition=condition)
    found = clause.suggests(key, {"paths": ["*.py"]} | fields | limits, *read, condition=condition)
    return replace(found, in_words=clause.spelled(match["names"]).replace("`", ""))


def _commit_prefixes(clause: RuleSentence, prefixes: list[str], read: str) -> Suggestion:
    types = "|".join(re.escape(each.removesuffix(":")) for each in prefixes)
    fields = {"forbidden_in_commits": [rf"\A(?:{types})(?:\([^)\n]*\))?!?:"]}
    others = re.search(r"(?:such as|like|e\.g\.).*", read)
    found = clause.suggests(
        "no commit prefixes", fields, read, condition=others[0] if others else ""
    )
    return replace(found, in_words=f"the prefix {' or '.join(prefixes)}")


def _entries(
    clause: RuleSentence, match: re.Match[str], written: str, wanted: list[str]
) -> Iterator[tuple[str, str]]:
    """For one name. `wanted` is the other code in the sentence, which no entry may stop."""
    is_run = bool(match.groupdict().get("run"))
    code = "".join(clause.codes_in(written))
    name = re.sub(r"(?<=\w\.)\*$", "", code) or written.strip("\"'“”「」").rstrip("./-")
    subcommand = re.match(_SUBCOMMAND, clause.text[match.end() :])
    if not code and name in PROGRAMS and subcommand:
        yield "deny_commands", f"{name} {subcommand[1]}"
    elif code and (can_be_run(code) if is_run else is_command(code) and re.search("[ /]", code)):
        commands = commands_in(code)
        pattern = " ".join(commands[0]) if len(commands) == 1 else ""
        if not command_patterns.problem(pattern) and not any(
            command_patterns.occurs_in(pattern, other) for other in wanted
        ):
            yield from (("deny_commands", each) for each in _spellings(pattern))
    elif generic := re.match(_GENERICS, code):  # which Python code imports by its bare name
        yield "forbid_regex", rf"\b{generic[1]}\["
    elif not (is_run and code) and _is_name(name, bool(code)):
        term = _term(name, wanted)
        if not any(Term(patterns.from_literal(term)).find(other) for other in wanted):
            yield "forbid", term
            if FAMILIES.get(name.lower()) in RUN_BY_NAME:
                yield "deny_commands", name.lower()


def _spellings(pattern: str) -> list[str]:
    """The hosts' own rules compare a command's text."""
    bare = pattern.removeprefix("bin/")
    if bare.split()[0] not in _WITH_COLONS or len(bare.split()) != 2:
        return [pattern]
    return [f"{folder}{bare}{family}" for folder in ("", "bin/") for family in ("", ":*")]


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
        re.search(r"[a-z][A-Z]|[a-z]{2}\.[a-z]{2}|^@|\+\+|^[A-Z][a-z]\w*$", name)
    )


def _term(code: str, wanted: list[str]) -> str:
    """What all uses of `code` have in common: its arguments are mostly an example."""
    code = re.sub(r"^//\s*(?=@)", "", code)
    code = re.sub(r"(?<=\w[\[<])[A-Z](?:, ?[A-Z])*[\]>]$", "", code)  # `Pair<A, B>`
    call = re.fullmatch(r"([\w.@:$]+)\(([^)]*)\)", code)
    if not call:
        return code
    callee, arguments = call.groups()
    fixed = re.split(r"""["'…]|\.\.\.""", arguments)[0].strip()
    if arguments and (fixed == arguments or any(callee in other for other in wanted)):
        return f"{callee}({fixed}"
    return callee if arguments and re.search("[a-z][A-Z]", callee) else f"{callee}("
