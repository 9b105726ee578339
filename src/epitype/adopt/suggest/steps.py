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
    slug,
)
from epitype.shell import command_patterns

_PULL_REQUEST = "gh pr create"
_BEFORE = r"\b(?:before|prior to) (?:(?:you|each|every|any|all|an?|the|making|creating) )*"
# When a step is due, and the command that marks that moment. Without one, it is the turn's end.
_MOMENTS = (
    (rf"{_BEFORE}(?:git )?commit|提交(?:代[码碼])?之?前", "git commit"),
    (rf"{_BEFORE}(?:git )?push", "git push"),
    (
        rf"{_BEFORE}(?:(?:open|submit|send|request)\w* )?(?:(?:an?|the|your|any) )?"
        r"(?:prs?\b|pull request|review|submit)",
        _PULL_REQUEST,
    ),
    (rf"{_BEFORE}(?:finish|complet|consider|declar|mark|hand(?!l)|claim|say|report)", ""),
    (rf"{_BEFORE}(?:call|end)\w* [\w ]{{0,20}}\b(?:done|complete|turn|session|task)", ""),
    (r"\b(?:when|once) (?:you(?:'re| are) )?(?:done|finished)|(?:修改|改完)代[码碼]之?[后後]", ""),
)
_CHANGING = r"(?:modif|chang|edit|updat|touch|writ|mak)\w*"
_AFTER = (
    rf"\b(?:after|whenever|(?:if|when) you) "
    rf"(?:(?:you|you've|have|each|every|any|all) )*(?:code )?{_CHANGING}"
    r"(?P<what>(?:(?! run\b| to (?!the|any|[\ue000-\uefff]))[^,.:;(—])*)"
)
_ANYTHING = r"(?:\s|\b(?:any|an?|the|your|all|to|of|code|source|files?|changes?|edits?|always)\b)+"
_LANGUAGES = {
    "python": "*.py", "php": "*.php", "go": "*.go", "rust": "*.rs", "ruby": "*.rb",
    "java": "*.java", "kotlin": "*.kt", "swift": "*.swift", "typescript": "*.{ts,tsx}",
    "javascript": "*.{js,jsx}",
}  # fmt: skip
_RUNS = (
    rf"(?:\b(?:run|execute)|[运運執执]行)(?:[\w ]{{0,30}}?(?:with|using|via))?"
    rf"[: (]*(?P<codes>{CODES})",
    rf"^(?P<codes>{CODES}) ?[:—–-] (?:always )?run\b",
    rf"(?:^(?=before|after)|\b(?:run|format|lint)\b[^:]{{0,50}} (?=before|after))[^:]{{0,70}}: "
    rf"(?:[\w ]{{1,20}}: )?(?P<codes>{CODES})",
)
_PASSES = (
    rf"(?:(?:make sure|ensure) (?:that )?)?(?P<codes>{CODES}) (?:must (?:all )?)?(?:pass|succeed)"
)
_READS = (
    rf"\b(?:read|consult)(?: and follow)? (?:the )?(?P<codes>{CODES})",
    rf"\bbefore (?:you )?(?:{_CHANGING}|work\w*)(?P<what>[^,.:;(—]*)",
)
_UPDATES = rf"\b(?:update|add an? (?:\w+ )?entry (?:to|in)) (?:the )?(?P<codes>{CODES})"
_LEFT_OPEN = rf"{CODE},? or {CODE}|\b(?:if|as|when) (?:you want|needed|necessary|ap\w+|practical)"
_TASK_RUNNERS = ("./gradlew", "gradle", "./mvnw", "mvn")  # options may come before the task
_INTERPRETERS = ("bash", "sh", "node", "python", "python3")


def find(clause: RuleSentence) -> Iterator[Suggestion]:
    if not clause.find(rf"{NEVER}(?:\w+ ){{0,2}}(?:run|read)|\bno need\b|\bautomatically\b"):
        yield from _runs(clause)
        yield from _reads(clause)
        yield from _updates(clause)


def _runs(clause: RuleSentence) -> Iterator[Suggestion]:
    orders = [m for each in _RUNS for m in clause.find(each) if clause.is_order(m.start())]
    musts = [m for m in clause.find(_PASSES) if re.search("(?i)must|sure", m[0])]
    moments = _moments(clause)
    after = re.search(_AFTER, clause.whole, re.IGNORECASE)
    if not (musts or (orders and (moments or after))):
        return
    match = (orders or musts)[0]
    codes = [code for each in orders + musts for code in clause.codes_in(each["codes"])]
    heads = (code.partition(" | ")[0] for code in codes if can_be_run(code))
    commands = [_pattern(words) for code in heads for words in commands_in(code)]
    commands = [each for each in commands if each and not command_patterns.problem(each)]
    if not (commands := list(dict.fromkeys(commands))):
        return
    fields: Fields = {"requires_run": commands, **clause.limits}
    opens_with_change = after and after.start() == 0  # "If you change X" is no further condition
    condition = "" if opens_with_change else clause.condition(match, any_end=True)
    for left_open in clause.find(_LEFT_OPEN):
        condition = clause.spelled(left_open[0])
    if after and (paths := _changed(clause, after["what"])) is None:
        condition = clause.spelled(after[0])
    elif after and paths:
        fields["paths"] = paths
    if triggers := list(filter(None, moments)):
        fields["when_command"] = triggers
    elif not (moments or after):  # "X must pass" names no moment, so take the last one
        fields["when_command"] = ["git push", _PULL_REQUEST]
    if "paths" not in fields:
        fields["except_paths"] = ["*.md"]
    yield Suggestion(slug(f"run {commands[0]}"), fields, condition)


def _moments(clause: RuleSentence) -> list[str]:
    return [command for pattern, command in _MOMENTS if clause.find(pattern)]


def _pattern(words: list[str]) -> str:
    """A command without its options and files, which an agent may vary."""
    if words[0] in ("cd", "git", "export", "source", "echo"):
        return ""
    fixed = 1 + (words[0] in _INTERPRETERS) + (words[1:2] == ["-m"])
    if words[0] in _TASK_RUNNERS:
        return f"{words[0]} *{words[-1]}" if words[-1].isalnum() else words[0]
    rest = (at for at, word in enumerate(words) if at >= fixed and re.search(r"^-|[/.=]", word))
    return " ".join(words[: next(rest, len(words))])


def _changed(clause: RuleSentence, what: str) -> list[str] | None:
    """The globs for "PHP files" or "`src/`"; none for any file, and None if it cannot be told."""
    words = re.sub(_ANYTHING, " ", what, flags=re.IGNORECASE).lower().split()
    named = [_LANGUAGES.get(word) or as_glob("".join(clause.codes_in(word))) for word in words]
    paths = [
        path
        for path, word in zip(named, words, strict=True)
        if word not in ("or", "and", "in", "under", "on")
    ]
    return paths if all(map(is_path, paths)) else None


def _reads(clause: RuleSentence) -> Iterator[Suggestion]:
    read, before = (re.search(pattern, clause.whole, re.IGNORECASE) for pattern in _READS)
    if read and before and all(map(is_path, files := clause.codes_in(read["codes"]))) and files:
        paths = _changed(clause, before["what"])
        condition = "" if paths else clause.spelled(before[0])
        fields = {"requires_read": files, "paths": paths or []}
        yield Suggestion(slug(f"read {files[0]}"), fields, condition)


def _updates(clause: RuleSentence) -> Iterator[Suggestion]:
    triggers, whole = list(filter(None, _moments(clause))), clause.with_places()
    for match in whole.find(_UPDATES) if triggers else ():
        files = whole.codes_in(match["codes"])
        if files and all(map(is_path, files)) and whole.is_order(match.start()):
            condition = "".join(each[0] for each in whole.find(r"\b(?:if|when|as needed)\b.*"))
            fields = {"requires_change": files, "when_command": triggers}
            yield Suggestion(slug(f"update {files[0]}"), fields, whole.spelled(condition))
