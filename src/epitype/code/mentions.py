"""Matches in live code that still use nothing: ban lists, guards, removals and prose."""

from __future__ import annotations

from epitype.code import wording
from epitype.code.syntax import Syntax
from epitype.code.wording import words_of

_LINE_REACH = 200  # of a minified line, only this much on either side of a match is read
_BLOCK_REACH = 3000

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
_STATEMENTS = frozenset(
    "def class function func fn async if elif else for while try catch except switch".split()
)
_COLLECTIONS = frozenset("set frozenset tuple list dict map freeze of compile exp".split())
_PROSE_KEYS = frozenset(
    """description desc summary comment comments note notes title name label help message msg
    reason doc about rationale""".split()
)
_PROSE_WORDS = frozenset("the an we our was were are that which because has been of to".split())
_FLOAT_SIDES = frozenset("left right none start end inline inherit initial unset".split())


class Site:
    """One match with its surroundings. `head` and `tail` are the rest of its line."""

    __slots__ = ("_end", "_start", "_text", "head", "in_string", "matched", "syntax", "tail")

    def __init__(self, text: str, start: int, end: int, syntax: Syntax, in_string: bool) -> None:
        self.head = text[max(start - _LINE_REACH, 0) : start].rpartition("\n")[2]
        self.tail = text[end : end + _LINE_REACH].partition("\n")[0]
        self.matched = text[start:end]
        self.syntax = syntax
        self.in_string = in_string
        self._text, self._start, self._end = text, start - len(self.head), end + len(self.tail)

    @property
    def line(self) -> str:
        return self.head + self.matched + self.tail

    @property
    def is_data(self) -> bool:
        """False for an identifier in a program."""
        return self.in_string or self.syntax.family != "code"

    def lines_above(self, reach: int = _BLOCK_REACH) -> list[str]:
        """Nearest first."""
        return self._text[max(self._start - reach, 0) : self._start].split("\n")[-2::-1]

    def lines_below(self) -> list[str]:
        return self._text[self._end : self._end + 600].split("\n")[1:]


def is_mention(site: Site) -> bool:
    if _is_css_float(site) or _is_prose(site) or _is_rejected_in_words(site) or _is_removed(site):
        return True
    return _is_guard(site) or (site.is_data and _is_filed_under_mentions(site))


def _is_css_float(site: Site) -> bool:
    if site.matched.lower() != "float":
        return False
    names_side = not _FLOAT_SIDES.isdisjoint(words_of(site.tail)[:1])
    return site.syntax.family == "style" or (names_side and site.tail.lstrip("\"'")[:1] in ":-= ")


def _is_prose(site: Site) -> bool:
    """Text between tags, or the middle of a comment whose opening an edit does not show."""
    if site.in_string:
        return _is_everyday_word(site)
    inner = site.head.rpartition(">")[2] + site.matched + site.tail.partition("<")[0]
    if ">" in site.head and "</" in site.tail and _is_sentence(inner, 3):
        return True
    if site.syntax.family != "code":
        return False
    if site.head.lstrip().startswith("* ") and "/*" in site.syntax.blocks:
        return "--" not in site.syntax.line_comments  # SQL lines do open with a star
    return _is_sentence(site.line, 5) and not _PROSE_WORDS.isdisjoint(site.line.split())


def _is_everyday_word(site: Site) -> bool:
    """True for "Too many requests": an uncapitalised word inside a message for people."""
    opening = max(site.head.rfind('"'), site.head.rfind("'"))
    rest = site.tail.partition(site.head[opening])[0] if opening >= 0 else ""
    words = (site.head[opening + 1 :] + site.matched + rest).split()
    is_message = (
        len(words) >= 3
        and words[0].istitle()
        and all(word.rstrip(".,!?").isalpha() for word in words)
    )
    return opening >= 0 and site.matched.islower() and is_message


def _is_sentence(text: str, least: int) -> bool:
    return len(text.split()) >= least and not any(char in text for char in "={}[]_&|")


def _is_rejected_in_words(site: Site) -> bool:
    if not site.is_data:
        name = site.head.rpartition(" ")[2]
        return name.lower().startswith("test") and wording.name_rejects(name, "")
    head, tail = site.head, site.tail
    if site.in_string:
        head = head[max(head.rfind('"'), head.rfind("('")) + 1 :]
    if head.endswith(("-", "_")) and wording.name_rejects(head.rpartition(" ")[2], ""):
        return True
    if tail.lstrip("\"'").startswith(":") and words_of(tail)[:1] in (["false"], ["never"]):
        return True
    is_message = site.in_string or any(word in head for word in ("echo ", "printf ", "name:"))
    return is_message and wording.message_rejects(head, tail)


def _is_removed(site: Site) -> bool:
    if site.syntax.family == "code" and not _REMOVING_CALLS.isdisjoint(words_of(site.head)[-2:]):
        return site.in_string
    if any(drop in site.head.lower() for drop in ("drop column", "drop table", "drop index")):
        return "," not in site.head and ";" not in site.head
    if not site.is_data:
        return False
    command = site.head
    if site.syntax.family == "script":
        for line in site.lines_above(600):
            if not line.endswith("\\"):
                break
            command = line + command
    for separator in ("&&", " | ", "||", ";", "$(", "-exec "):
        command = command.rpartition(separator)[2]
    words = [
        word.lstrip("\"'@-" if index == 0 else "\"'") for index, word in enumerate(command.split())
    ]
    return not (REMOVERS.isdisjoint(words) and _SEARCHERS.isdisjoint(words))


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
        if line.strip() and _indent(line) <= _indent(lines[0]):
            break
        body.append(line)
    # A failure that is nested deeper, or follows `||`, depends on something else.
    steps = [line.partition("||")[0] for line in body[1:] if _indent(line) == _indent(body[1])]
    outcome = " ".join([body[0], *steps])
    return len(body) > must_reach and any(failure in outcome for failure in _FAILURES)


def _is_filed_under_mentions(site: Site) -> bool:
    """True inside a ban list, or in the value of a key that holds prose."""
    if site.tail.startswith("://") or site.head.rstrip(" \"'").endswith("image:"):
        return False  # TOKEN_BLACKLIST_URL = "redis://..." keeps a ban list in it
    if site.in_string and (
        ("Bash(" in site.head and '"deny"' in site.head) or 'decision="forbidden"' in site.tail
    ):
        return True  # a host's own rule against it
    keys = _open_keys(site.head)
    is_config = site.syntax.family == "script"
    if any(map(wording.names_ban_list, keys)):
        return True
    if is_config and keys and _holds_prose(keys[0]) and len(site.line.split()) >= 4:
        return True
    option = site.head.rpartition(" --")[2]
    if option.startswith(("exclude", "ignore-pa")) and len(option.split()) <= 2:
        return True
    for heading in _headings(site):
        keys = _open_keys(heading) if ":" in heading or "=" in heading else [heading]
        is_text_block = is_config and heading.rstrip("-+ ").endswith(("|", ">"))
        if any(
            wording.names_ban_list(key) or (is_text_block and _holds_prose(key)) for key in keys
        ):
            return True
    return False


def _open_keys(head: str) -> list[str]:
    """The keys, variables and tags whose value has not ended where `head` does, outermost first."""
    if not _STATEMENTS.isdisjoint(head.split()[:1]):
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


def _holds_prose(key: str) -> bool:
    name = key.strip(" \t-\"'<_$").removeprefix("LABEL ")
    return name == "//" or name.lower() in _PROSE_KEYS


def _headings(site: Site) -> list[str]:
    """The lines that open the lists, maps and section around the match, innermost first."""
    headings: list[str] = []
    depth = _indent(site.line)
    is_item = site.line.lstrip().startswith("- ")
    for line in site.lines_above():
        bare = line.strip()
        if line.startswith("[") and bare.endswith("]"):
            return [*headings, bare]
        if not bare or bare.startswith(("#", "//")):
            continue
        # YAML lets a list stand at the same depth as its key.
        indent = _indent(line)
        if indent < depth or (indent == depth and is_item and not bare.startswith("- ")):
            if not _STATEMENTS.isdisjoint(words_of(bare)[:2]) and site.syntax.family == "code":
                break
            headings.append(bare)
            depth, is_item = indent, bare.startswith("- ")
            if depth == 0 and site.syntax.family == "code":
                break
    return headings


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
