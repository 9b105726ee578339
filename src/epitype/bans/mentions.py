"""Matches that work against the option: ban lists, guards and removals."""

from __future__ import annotations

from epitype.bans import packages, wording
from epitype.bans.site import STATEMENTS, Site, indent_of
from epitype.bans.wording import words_of

REMOVERS = frozenset("rm rmdir rimraf unlink uninstall remove purge del disable rmi".split())
_SEARCHERS = frozenset("grep egrep fgrep rg ag find".split())
_REMOVING_CALLS = frozenset("rm rmtree unlink remove".split())
_CONDITIONS = frozenset("if elif elsif case when test grep rg".split())
_TYPE_TESTS = frozenset("isinstance instanceof typeof type case when".split())
_FAILURES = (
    *("throw ", "raise ", "exit 1", "exit 2", "exit(1", "exit(2", 'exit("', "exitcode = 1"),
    *("return err", "nil, err", "::error"),
    *("panic(", "fatal", "errorf(", "errors.new(", "fail(", "abort", "die ", "$(error", "report("),
)
_NEGATIONS = ("!", " not ", "-z ", " is none", "== nil", '== ""', "undefined", "null")
_ABSENCE_CHECKS = (
    *(".not.", "assertnot", "assert_not", "assertfalse", "assert not ", "notcontains", "refute"),
    *("doesnotmatch", "doesnotcontain", "tobeundefined", "tobe(false)", "tobefalsy", "tothrow"),
    *(
        "assertraises",
        "assert.throws",
        "test ! ",
        "[ ! ",
        "! grep",
        "! git grep",
        "! test",
        "! rg ",
    ),
)
_COLLECTIONS = frozenset("set frozenset tuple list dict map freeze of compile exp".split())


def opposition(site: Site) -> str:
    """How the match works against the option; "" if it does not."""
    if _is_removed(site):
        return "removed or searched for"
    if packages.is_stand_in(site.head.replace('"', " "), site.matched):
        return "another tool's stand-in for it"
    if _is_rejected_in_name(site) or _is_guard(site):
        return "a guard against it"
    return "a list of what is kept out" if site.is_data and _is_in_ban_list(site) else ""


def _is_rejected_in_name(site: Site) -> bool:
    """`test_no_celery`, `remove-yarn`, or a setting that turns it off."""
    name = site.head.rpartition(" ")[2]
    if not site.is_data:
        return name.lower().startswith("test") and wording.name_rejects(name, "")
    if site.tail.lstrip("\"'").startswith(":"):
        value = words_of(site.tail)
        if value[:1] in (["false"], ["never"]) or value[:2] == ["please", "use"]:
            return True
    return name.endswith(("-", "_")) and wording.name_rejects(name, "")


def _is_removed(site: Site) -> bool:
    if site.syntax.family == "code" and not _REMOVING_CALLS.isdisjoint(words_of(site.head)[-2:]):
        return site.in_string
    if any(drop in site.head.lower() for drop in ("drop column", "drop table", "drop index")):
        return "," not in site.head and ";" not in site.head
    if not site.is_data:
        return False
    return not (REMOVERS | _SEARCHERS).isdisjoint(site.command_words())


def _is_guard(site: Site) -> bool:
    """A check that fails when the option is present, or the message of such a check."""
    line = site.line.lower()
    can_be_tested = site.is_data or not _TYPE_TESTS.isdisjoint(words_of(site.head))
    if any(check in line for check in _ABSENCE_CHECKS) or ("assert" in line and " not in " in line):
        return can_be_tested or (site.head.endswith(".") and site.tail.startswith(")"))
    if not can_be_tested and ".test(" not in site.tail:
        return False
    above = [text.lower() for text in site.lines_above(600)[:3]]
    if above and ("raises(" in above[0] or "assertraises" in above[0]):
        return True
    block = [*reversed(above), line, *(text.lower() for text in site.lines_below()[:5])]
    if any(text.strip() in ("language: fail", "language: pygrep") for text in block):
        return True  # a pre-commit hook that rejects what it matches
    matched = site.matched.lower()
    return any(
        _tests_for(matched, block[index]) and _body_fails(block[index:], len(above) - index)
        for index in range(len(above) + 1)
    )


def _tests_for(matched: str, line: str) -> bool:
    """True if `line` opens a branch that is taken when the option is present."""
    condition = line.partition("then")[0].partition("throw")[0].partition("echo")[0]
    words = words_of(condition)
    is_test = not _CONDITIONS.isdisjoint(words[:2]) or condition.lstrip().startswith(("[ ", "[["))
    if not (is_test or "*)" in condition) or "err" in words:
        return False
    if "if" not in words and "||" in condition:
        return False
    return any(
        matched in part and not any(negation in part for negation in _NEGATIONS)
        for part in condition.replace(" and ", "&& ").split("&&")
    )


def _body_fails(lines: list[str], must_reach: int) -> bool:
    """True if the branch that `lines` open ends in failure and holds line `must_reach`."""
    body = lines[:1]
    for line in lines[1:]:
        if line.strip() and indent_of(line) <= indent_of(lines[0]):
            break
        body.append(line)
    # A failure that is nested deeper, or follows `||`, depends on something else.
    steps = [line.partition("||")[0] for line in body[1:] if indent_of(line) == indent_of(body[1])]
    outcome = " ".join([body[0], *steps])
    return len(body) > must_reach and any(failure in outcome for failure in _FAILURES)


def _is_in_ban_list(site: Site) -> bool:
    if site.tail.startswith("://") or site.head.rstrip(" \"'").endswith("image:"):
        return False  # TOKEN_BLACKLIST_URL = "redis://..." keeps a ban list in it
    if site.in_string and (
        ("Bash(" in site.head and '"deny"' in site.head) or 'decision="forbidden"' in site.tail
    ):
        return True  # a host's own rule against it
    option = site.head.rpartition(" --")[2]
    if option.startswith(("exclude", "ignore-pa")) and len(option.split()) <= 2:
        return True
    keys = _open_keys(site.head)
    for heading in site.headings():
        keys += _open_keys(heading) if ":" in heading or "=" in heading else [heading]
    return any(map(wording.names_ban_list, keys))


def _open_keys(head: str) -> list[str]:
    """The keys, variables and tags whose value has not ended where `head` does, outermost first."""
    if not STATEMENTS.isdisjoint(head.split()[:1]):
        return []
    keys, start = [""], 0
    for index, char in enumerate(head):
        if char not in ":=>,([{}])":
            continue
        name, start = head[start:index], index + 1
        if char in ":=>":
            # The first `:` of a value ends its key; a later one is part of the value.
            opens_item = not keys[-1] or head[index - len(name) - 1] == ","
            keys[-1] = name if opens_item and " --" not in name else keys[-1]
        elif char == "(" and not _COLLECTIONS.issuperset(words_of(name)[-1:]):
            keys = [""]  # the arguments of a call are not its value
        elif char in "([{":
            keys.append("")
        elif char != "," and len(keys) > 1:
            keys.pop()
    return [key for key in keys if key]
