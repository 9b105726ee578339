"""The steps that a sentence demands: a command to run, or a file to read or to update."""

from __future__ import annotations

import re
from collections.abc import Iterator

from epitype.adopt.suggest.clause import (
    CODE,
    CODES,
    NEVER,
    Fields,
    RuleSentence,
    Suggestion,
    as_glob,
    can_be_run,
    commands_in,
    is_path,
)
from epitype.shell import command_patterns

_PULL_REQUEST = "gh pr create"
_BEFORE = r"(?:\b(?:before|prior to)|\b(?:or|and)|/) ?"
_BEFORE += r"(?:(?:you|each|every|any|all|an?|the|making|creating) )*"
_WORK = (
    r"(?: (?:an?|the|your|any|each|it|that|is|as|on|to be|with|off|you|you're|are|code|development"
    r"|changes?|work|tasks?|turn|session|done|complete|finished|ready|feature|implementation)\b)*"
)
# When a step is due, and the command that marks that moment. Without one, it is the turn's end.
_MOMENTS = (
    (rf"{_BEFORE}(?:git )?commit(?:s|ting)?\b{_WORK}|提交(?:代[码碼])?之?前", "git commit"),
    (rf"{_BEFORE}(?:git )?push\w*{_WORK}", "git push"),
    (
        rf"{_BEFORE}(?:(?:open|submit|send|request|rais)\w* )?(?:(?:an?|the|your|any) )?"
        rf"(?:prs?\b|pull requests?|review|submit\w*){_WORK}",
        _PULL_REQUEST,
    ),
    (
        rf"{_BEFORE}(?:finish|finali[sz]|complet|consider|declar|mark|hand(?!l)|claim|say|report"
        rf"|tell\w* me)\w*{_WORK}",
        "",
    ),
    (rf"{_BEFORE}(?:call|end)\w* [\w ]{{0,20}}\b(?:done|complete|turn|session|task)", ""),
    (rf"\b(?:when|once|after) (?:you(?:'re| are)? )?(?:done|finish\w*|completing){_WORK}", ""),
    (r"(?:修改|改完)代[码碼]之?[后後]", ""),
)
_CHANGING = r"(?:modif|chang|edit|updat|touch|writ|mak)\w*"
_AFTER = (
    rf"\b(?:after|whenever|(?:if|when) you|when(?= \w+ing)|for(?= (?:any |all )?changes)) "
    rf"(?:(?:you|you've|have|each|every|any|all) )*(?:code )?{_CHANGING}"
    r"(?P<what>(?: to (?=the|any|[\ue000-\uefff])|(?! run\b| to | before )[^,.:;(—])*)"
    r"(?:\(not doc\w+(?: changes)?\))?"
)
_ANYTHING = r"(?:\s|\b(?:any|an?|the|your|all|to|of|code|source|files?|changes?|edits?|always)\b)+"
_LANGUAGES = {
    "python": "*.py", "php": "*.php", "go": "*.go", "rust": "*.rs", "ruby": "*.rb",
    "java": "*.java", "kotlin": "*.kt", "swift": "*.swift", "typescript": "*.{ts,tsx}",
    "javascript": "*.{js,jsx}", "js": "*.{js,jsx}", "ts": "*.{ts,tsx}",
}  # fmt: skip
_CHECKS = (
    r"(?: (?:the|all|our|full|whole|entire|following|these|this|it|them|in|order|locally|and|unit"
    r"|tests?|suite|lint(?:ers?|ing)?|format(?:ter|ting)|checks?|commands?|validation|chain"
    r"|type ?check\w*)\b)*"
)
_RUNS = (
    rf"(?:\b(?:run|execute)|[运運執执]行){_CHECKS}(?: with| using| via)?[: (]*(?P<codes>{CODES})",
    rf"^(?P<codes>{CODES}) ?[:—–-] (?:always )?run\b{_CHECKS}",
    rf"(?:^(?=before|after)|\b(?:run|format|lint)\b{_CHECKS} (?=before|after))"
    rf"(?P<between>[^:]{{0,70}}): (?:[\w ]{{1,20}}: )?(?P<codes>{CODES})",
)
_ALWAYS = rf"^always run (?:{CODES}|the tests)\W*$"
_PASSES = (
    rf"(?:(?:make sure|ensure) (?:that )?)?(?:all tests (?:from|in) )?(?P<codes>{CODES}) "
    r"(?:must (?:all )?)?(?:pass|succeed)\w*"
)
_TESTS = (
    r"\b(?:run (?:(?:the|all|our|full|whole|entire) )*(?:tests|test suite)"
    r"|(?:make sure|ensure) (?:that )?(?:the |all )*tests (?:pass|are green|are passing)"
    r"|(?P<must>(?:the |all )*tests must pass))|(?:跑|[运運執执]行)(?:一下)?[测測][试試]"
)
_READ = rf"(?:\b(?:read|consult)(?: and follow)? (?:the )?|先[阅閱]?[读讀] ?)(?P<codes>{CODES})"
_BEFORE_CHANGING = (
    rf"(?:\bbefore (?:you )?(?:{_CHANGING}|work\w*)|(?:如果)?修改(?:涉及)?)"
    r"(?P<what>[^,.:;(—，之前]*)之?前?"
)
_UPDATES = rf"\b(?:update|add an? (?:\w+ )?entry (?:to|in)) (?:the )?(?P<codes>{CODES})"
_TASK_RUNNERS = ("./gradlew", "gradle", "./mvnw", "mvn")  # options may come before the task
_WITH_SCRIPTS = ("npm", "pnpm", "yarn", "bun", "make")
_BEFORE_A_FILE = ("bash", "sh", "node", "python", "python3", "-m", "run", "tsx")


def find(clause: RuleSentence) -> Iterator[Suggestion]:
    if not clause.find(rf"{NEVER}(?:\w+ ){{0,2}}(?:run|read)|\bno need\b|\bautomatically\b"):
        whole = clause.with_places()
        yield from list(_runs(whole)) or _tests(whole)
        yield from _reads(whole)
        yield from _updates(whole)


def _runs(clause: RuleSentence) -> Iterator[Suggestion]:
    orders = [m for each in _RUNS for m in clause.find(each) if clause.is_order(m.start())]
    musts = [m for m in clause.find(_PASSES) if re.search("(?i)must|sure", m[0])]
    codes = [code for each in orders + musts for code in clause.codes_in(each["codes"])]
    heads = (code.partition(" | ")[0] for code in codes if can_be_run(code))
    commands = [_pattern(words) for code in heads for words in commands_in(code)]
    commands = [each for each in commands if each and not command_patterns.problem(each)]
    if not (commands := list(dict.fromkeys(commands))):
        return
    unread = [f"`{code}`" for code in codes if not can_be_run(code) or " <" in code]
    unread += [each[0] for each in clause.find(rf"{CODE},? or {CODE}")]
    read = [
        words
        for each in orders + musts
        for words in each[0].split(each.groupdict().get("between") or "\0")
    ]
    fields = {"requires_run": commands, "except_paths": ["*.md"]}
    yield from _due(clause, f"run {commands[0]}", fields, read, bool(musts), unread)


def _tests(clause: RuleSentence) -> Iterator[Suggestion]:
    for match in [m for m in clause.find(_TESTS) if clause.is_order(m.start())][:1]:
        fields = {"requires_tests": True}
        yield from _due(clause, "tests before done", fields, [match[0]], bool(match["must"]), [])


def _due(
    clause: RuleSentence, key: str, step: Fields, read: list[str], must: bool, unread: list[str]
) -> Iterator[Suggestion]:
    """The step, with when it is due. With no word on that, the sentence only says how to do it."""
    moments, afters = _moments(clause), clause.find(_AFTER)
    if not (moments or afters or must or clause.find(_ALWAYS)):
        return
    fields = step | clause.limits
    for after in afters:
        if (paths := _changed(clause, after["what"])) is None:
            unread = [after[0], *unread]
        elif paths:
            fields["paths"] = paths
    if "paths" in clause.limits and not afters:  # "run `make` in `web/`" says where, not when
        unread = [*clause.places, *unread]
    if triggers := list(dict.fromkeys(filter(None, moments.values()))):
        fields["when_command"] = triggers
    elif must and not (moments or afters):  # "X must pass" names no moment, so take the last one
        fields["when_command"] = ["git push", _PULL_REQUEST]
    if "paths" in fields and "except_paths" not in clause.limits:
        fields.pop("except_paths", None)
    read = [*read, *moments, *(after[0] for after in afters)]
    yield clause.suggests(key, fields, *read, condition="".join(unread[:1]))


def _moments(clause: RuleSentence) -> dict[str, str]:
    """The command that marks each, by its words. "Or pushing" counts only after a "before"."""
    found = {m[0]: command for pattern, command in _MOMENTS for m in clause.find(pattern)}
    return found if any(not re.match("(?i)or|and|/", words) for words in found) else {}


def _pattern(words: list[str]) -> str:
    """A command without its options and files, which an agent may vary."""
    if words[0] in ("cd", "git", "export", "source", "echo"):
        return ""
    has_options_first = words[0] in _WITH_SCRIPTS and "".join(words[1:2]).startswith("-")
    if words[0] in _TASK_RUNNERS or has_options_first:
        tasks = [word for word in words[1:] if re.fullmatch(r"[\w:][\w:-]*", word)]
        return f"{words[0]} *{tasks[-1]}" if tasks else words[0]
    rest = (
        at
        for at, word in enumerate(words[1:], 1)
        if re.search(r"^-(?!m$)|[/.=]", word) and words[at - 1] not in _BEFORE_A_FILE
    )
    return " ".join(words[: next(rest, len(words))])


def _changed(clause: RuleSentence, what: str) -> list[str] | None:
    """The globs for "PHP files" or "`src/`"; none for any file, and None if it cannot be told."""
    words = re.sub(_ANYTHING, " ", what, flags=re.IGNORECASE).lower().split()
    paths = [
        _LANGUAGES.get(word) or as_glob("".join(clause.codes_in(word)))
        for word in words
        if word not in ("or", "and", "in", "under", "on")
    ]
    return paths if all(map(is_path, paths)) else None


def _reads(clause: RuleSentence) -> Iterator[Suggestion]:
    for read, before in zip(clause.find(_READ), clause.find(_BEFORE_CHANGING), strict=False):
        if (files := clause.codes_in(read["codes"])) and all(map(is_path, files)):
            paths = _changed(clause, before["what"])
            fields = {"requires_read": files, "paths": paths or []}
            condition = "" if paths else before[0]
            yield clause.suggests(
                f"read {files[0]}", fields, read[0], before[0], condition=condition
            )


def _updates(clause: RuleSentence) -> Iterator[Suggestion]:
    moments = _moments(clause)
    triggers = list(filter(None, moments.values()))
    for match in clause.find(_UPDATES) if triggers else ():
        files = clause.codes_in(match["codes"])
        if files and all(map(is_path, files)) and clause.is_order(match.start()):
            fields = {"requires_change": files, "when_command": triggers}
            several = match["codes"] if files[1:] else ""  # the field is content with any one
            yield clause.suggests(
                f"update {files[0]}", fields, match[0], *moments, condition=several
            )
