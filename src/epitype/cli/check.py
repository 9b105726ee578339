"""`check`: run the gates over a git diff, files or a reply."""

from __future__ import annotations

import os

from epitype.base import files, git, secret_scan
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json
from epitype.base.projects import Project
from epitype.base.text import clip, plural
from epitype.cli.call import Call, Parser, add_flag, add_json, add_list, print_json, say
from epitype.gates import commits, diff, reply, turn, write
from epitype.rules import lint
from epitype.rules.checks.check import BLOCK, PASS, Judgement
from epitype.rules.rulebook import Rulebook, slow_patterns
from epitype.rules.turn import Deed, Message, Turn
from epitype.vault import scan


def configure(parser: Parser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="judge these files whole, and say why a mention passes",
    )
    add_flag(parser, "--staged", "judge what is staged")
    parser.add_argument(
        "--diff", metavar="REV", help="judge what changed since REV, or in A..B; default HEAD"
    )
    parser.add_argument("--reply", metavar="TEXT", help="show the Stop gate's verdict on a reply")
    parser.add_argument(
        "--message",
        nargs="?",
        const="",  # pre-commit puts a hook's own arguments between the flag and the file
        metavar="FILE",
        help="judge a commit message, as git's commit-msg hook",
    )
    add_list(parser, "--vault", "PATH", "use this vault instead of those that apply here")
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    if args.message == "" and len(args.files) == 1:
        args.message = args.files.pop()
    texts = (args.reply is not None, args.message is not None)
    if sum(map(bool, (args.files, args.staged, args.diff, *texts))) > 1:
        raise UsageError("Give only one of FILE, --staged, --diff, --message and --reply.")
    book = Rulebook.load(call.scope_of(args.vault) if args.vault else call.scope.with_team())
    if args.reply is not None:
        return _check_reply(call, book)
    judged = _findings(call, book) if args.message is None else _in_message(args.message, book)
    found = [_row(each) for each in judged if each.outcome != PASS]
    passed = [_passed_row(each) for each in judged if each.outcome == PASS]
    malformed = _malformed(book)
    conflicts = [
        {"key": rivals[0].key, "cards": [rule.path for rule in rivals]} for rivals in book.conflicts
    ]
    violations = [row for row in found if row["enforcement"] == "block"]
    if args.json:
        print_json(
            {
                "violations": violations,
                "warnings": [row for row in found if row["enforcement"] != "block"],
                "passed": passed,
                "conflicts": conflicts,
                "malformed": [each._asdict() for each in malformed],
            }
        )
    else:
        say(*("{file}:{line}: passed: {option} ({decision}): {why}".format(**r) for r in passed))
        for row in found:
            level = "" if row["enforcement"] == "block" else f"{row['enforcement']}: "
            say(
                f"{row['file']}:{row['line']}: "
                f"{level}{row['cause']} goes against {row['decision']}: {row['ruling']}"
            )
        say(*map(str, malformed))
        for conflict in conflicts:
            say(
                f"Conflict: {conflict['key']} is active in {' and '.join(conflict['cards'])}. "
                "Settle it with `decide`."
            )
        say(
            *(
                f"Not checked: the pattern `{pattern}` in {path} is too slow."
                for pattern, path in slow_patterns(call.home).items()
            )
        )
        say(f"{plural(len(violations), 'violation')} of {plural(len(book.decisions), 'decision')}.")
    return int(bool(violations or conflicts or malformed))


def _findings(call: Call, book: Rulebook) -> list[Judgement]:
    """One for each line and decision. For named files, the mentions that pass too."""
    args, project = call.args, call.scope.project
    for name in args.files:
        if not os.path.isfile(name):
            raise UsageError(f"{name} is not a file. Name files, or use --staged or --diff.")
    if not (args.files or project.in_git):
        raise UsageError("This folder is not in a git repository. Name the files to check.")
    batch = (
        diff.WholeFiles(list(map(os.path.realpath, args.files)))
        if args.files
        else diff.Diff(project.checkout, None if args.staged else args.diff or "HEAD")
    )
    by_line = {
        (found.rel, found.line, found.rule.key): found
        for question in ((write.explain, write.judge) if args.files else (write.judge,))
        for each in batch.writes
        for found in question(book, batch, each, _checkout_of(each.path, project))
    }
    changed = [files.relative_to(each.path, project.checkout) or "" for each in batch.writes]
    deeds = [Deed(rel) for rel in changed if not args.files]
    return [*by_line.values(), *turn.judge_known(book, Turn(deeds), "".join(changed[:1]))]


def _in_message(name: str, book: Rulebook) -> list[Judgement]:
    if not os.path.isfile(name):
        raise UsageError(f"{name or 'That'} is not a file. Give --message the message's file.")
    project = book.scope.project
    staged = (
        git.names(project.checkout, "diff", "--cached", "--name-only", "-z")
        if project.in_git
        else []
    )
    message = Message(commits.as_git_would_store(files.read_text(name)), "the message", rels=staged)
    return turn.judge_known(book, Turn(messages=[message]), name)


def _checkout_of(path: str, here: Project) -> str:
    inside = files.relative_to(path, here.checkout) is not None
    return here.checkout if inside else Project(os.path.dirname(path)).checkout


def _row(found: Judgement) -> Json:
    blocks = found.outcome == BLOCK and found.check.fails_without_author
    return {
        "file": found.rel,
        "line": max(found.line, 1),
        "decision": found.rule.key,
        "rule": found.check.name_in_log,
        "option": found.option,
        "cause": found.option if found.line else f"a change that {secret_scan.redact(found.why)}",
        "ruling": found.rule.text,
        "card": found.rule.path,
        "excerpt": _excerpt(found),
        "enforcement": "waived" if found.waiver else "block" if blocks else "warn",
    }


def _passed_row(found: Judgement) -> Json:
    row = _row(found)
    del row["enforcement"]
    return row | {"why": found.why}


def _excerpt(found: Judgement) -> str:
    return clip(secret_scan.redact(found.excerpt[:4000]), 160)


def _malformed(book: Rulebook) -> list[lint.Finding]:
    """A broken decision checks less than it seems to, so it must not leave CI green."""
    cards = [card for vault in book.scope.vaults for card in scan.read_cards(vault.path)]
    findings = [
        found for card in cards if "decision_key" in card.text.lower() for found in lint.check(card)
    ]
    return [found for found in findings if found.level == lint.FAIL]


def _check_reply(call: Call, book: Rulebook) -> int:
    findings = reply.judge(book, call.args.reply)
    blocked = any(finding.outcome == BLOCK for finding in findings)
    if call.args.json:
        rows = [
            {
                "decision": f.rule.key,
                "outcome": f.outcome,
                "rule": f.check.name_in_log,
                "option": f.option,
                "why": f.why,
                "clause": _excerpt(f),
            }
            for f in findings
        ]
        print_json({"verdict": "block" if blocked else "pass", "findings": rows})
        return int(blocked)
    say("BLOCK" if blocked else "PASS")
    for finding in findings:
        subject = finding.option or "the settled question"
        say(
            f"  {finding.rule.key}, {subject}: {finding.why} ({finding.outcome}): "
            f'"{_excerpt(finding)}"'
        )
    if not findings:
        say("  It names no rejected option and reopens no settled question.")
    return int(blocked)
