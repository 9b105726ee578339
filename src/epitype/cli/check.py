"""`check`: run the gates over a git diff, files or a reply."""

from __future__ import annotations

import os

from epitype.base import files, git, secret_scan
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json
from epitype.base.text import plural
from epitype.cli import github
from epitype.cli.call import Call, Parser, add_flag, add_json, add_list, print_json, say
from epitype.gates import diff, drafts
from epitype.gates.branch_checking import BranchChecking
from epitype.gates.checking import Checking
from epitype.gates.ranges import Range
from epitype.gates.verdict import BLOCK, PASS, Verdict, one_per_check
from epitype.lint import card_lint
from epitype.rules import gaps
from epitype.rules.rulebook import Rulebook
from epitype.vault.card import Card
from epitype.vault.lint import FAIL, Finding

_NOT_JUDGED = "{file}: not judged: {why}."


def configure(parser: Parser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="judge these files whole, and say why a mention passes",
    )
    add_flag(parser, "--staged", "judge what is staged")
    parser.add_argument(
        "--diff",
        metavar="REV",
        help="judge the changes and commit messages since REV, or in A..B; default HEAD",
    )
    parser.add_argument(
        "--reply", metavar="TEXT", help="say whether an agent's reply would be sent back"
    )
    parser.add_argument(
        "--message",
        nargs="?",
        const="",  # pre-commit puts a hook's own arguments between the flag and the file
        metavar="FILE",
        help="judge a commit message, as git's commit-msg hook",
    )
    add_list(parser, "--vault", "PATH", "use this memory folder instead of those that apply here")
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    if args.message == "" and len(args.files) == 1:
        args.message = args.files.pop()
    texts = (args.reply is not None, args.message is not None)
    from_pre_commit = args.staged and "PRE_COMMIT" in os.environ  # it adds the files' names
    if sum(map(bool, (args.files and not from_pre_commit, args.staged, args.diff, *texts))) > 1:
        raise UsageError("Give only one of FILE, --staged, --diff, --message and --reply.")
    book = Rulebook.load(call.scope_of(args.vault) if args.vault else call.scope.with_team())
    if args.vault:  # a waiver is kept in the project's own vault
        book.waivers += Rulebook.load(call.scope).waivers
    checking = Checking(book, is_only=bool(args.vault))
    if args.reply is not None:
        return _check_reply(call, checking)
    missing = [*gaps.of(book), *_failed_examples(book)]
    in_commits: list[Json] = []
    changes: list[Json] = []
    if args.message is not None:
        judged = _in_message(call, checking)
    elif changed := _range(call):
        branch = BranchChecking(book, checking, changed, with_team=not args.vault)
        judged = branch.of_diff()
        in_commits = [
            _row(each, f"commit {commit[:7]}") | {"commit": commit}
            for commit, each in branch.of_messages()
        ]
        changes = [
            {"decision": rule.key, "change": how, "ruling": rule.text, "card": rule.path}
            for rule, how in branch.changed_rules()
        ]
    else:
        judged = _findings(call, checking)
    found = [_row(each, args.message) for each in judged if each.outcome != PASS] + in_commits
    report: Json = {
        "violations": [row for row in found if row["enforcement"] == "block"],
        "warnings": [row for row in found if row["enforcement"] != "block"],
        "passed": [_passed_row(each) for each in judged if each.outcome == PASS],
        "conflicts": [
            {"key": rivals[0].key, "cards": [rule.path for rule in rivals]}
            for rivals in book.conflicts
        ],
        "malformed": [
            Finding(FAIL, gap.code, gap.path, gap.line, gap.cause, gap.fix)._asdict()
            for gap in missing
            if gap.line
        ],
        "gaps": list(map(vars, missing)),
        "unjudged": _unjudged(checking),
        "changed_rules": changes,
    }
    if args.json:
        print_json(report)
    else:
        _print(report, found, missing, call.scope.project.checkout)
        keys = {rule.key for rule in book.decisions.values()}
        keys.update(row["decision"] for row in found)
        say(f"{plural(len(report['violations']), 'violation')} of {plural(len(keys), 'rule')}.")
    # A pattern that was slow on some other input has judged this one, or it is in `unjudged`.
    is_lacking = any(gap.code != gaps.SLOW for gap in missing)
    return int(bool(report["violations"] or checking.unjudged or is_lacking))


def _print(report: Json, found: list[Json], missing: list[gaps.Gap], checkout: str) -> None:
    for row in report["passed"]:
        github.plain("{file}:{line}: passed: {option} ({decision}): {why}".format(**row))
    for row in found:
        blocks, is_file = row["enforcement"] == "block", "commit" not in row
        place = f"{row['file']}:{row['line']}" if is_file else row["file"]
        level = "" if blocks else f"{row['enforcement']}: "
        github.tell(
            f"{place}: {level}{row['cause']} goes against {row['decision']}: {row['ruling']}",
            "error" if blocks else "warning",
            row["decision"],
            row["file"] if is_file else "",
            row["line"],
        )
    for row in report["unjudged"]:
        rel = row["file"] if os.path.lexists(os.path.join(checkout, row["file"])) else ""
        github.tell(_NOT_JUDGED.format(**row), "error", "not judged", rel)
    for gap in missing:
        level = "warning" if gap.code == gaps.SLOW else "error"
        rel = files.relative_to(gap.path, checkout) or ""
        github.tell(f"{gap.label}: {gap}", level, gap.key or gap.code, rel, gap.line)
    broken = {row["decision"] for row in report["violations"]}
    for row in report["changed_rules"]:
        text = "This branch {change} the rule {decision}: {ruling}".format(**row)
        if row["decision"] in broken:
            text += " It holds until that is merged, so change the rule in a branch of its own."
        rel = files.relative_to(row["card"], checkout) or ""
        github.tell(text, "notice", row["decision"], rel)


def _unjudged(checking: Checking) -> list[Json]:
    return [{"file": place, "why": why} for place, why in checking.unjudged]


def _range(call: Call) -> Range | None:
    """None unless commits are to be judged."""
    revision, project = call.args.diff, call.scope.project
    old, new = (os.environ.get(f"PRE_COMMIT_{end}_REF") for end in ("FROM", "TO"))
    if call.args.staged and old and new:
        revision = f"{old}..{new}"
    is_range = project.in_git and revision and revision != "HEAD"
    return Range(project.checkout, revision) if is_range else None


def _findings(call: Call, checking: Checking) -> list[Verdict]:
    """One for each line and decision. For named files, the mentions that pass too."""
    args, project = call.args, call.scope.project
    if args.files and not args.staged:
        for name in args.files:
            if not os.path.isfile(name):
                raise UsageError(f"{name} is not a file. Name files, or use --staged or --diff.")
        return checking.of_files(args.files, explain=True)
    if not project.in_git:
        raise UsageError("This folder is not in a git repository. Name the files to check.")
    if not args.staged:
        return checking.of_diffs(diff.uncommitted(project.checkout))
    # For a commit, pre-commit names what is staged. Other names come from --all-files or --files.
    if set(args.files).difference(_staged(call)) and not diff.merging(project.checkout):
        return checking.of_files(args.files, explain=False)
    return checking.of_diffs(diff.staged(project.checkout))


def _staged(call: Call) -> list[str]:
    project = call.scope.project
    listing = ("diff", "--cached", "--name-only", "-z")
    return git.names(project.checkout, *listing) if project.in_git else []


def _in_message(call: Call, checking: Checking) -> list[Verdict]:
    if not os.path.isfile(name := call.args.message):
        raise UsageError(f"{name or 'That'} is not a file. Give --message the message's file.")
    text = drafts.as_stored(files.read_text(name), call.scope.project.checkout)
    return checking.of_message(text, _staged(call), name)


def _row(found: Verdict, message_file: str | None = None) -> Json:
    blocks = found.outcome == BLOCK
    return {
        "file": message_file or found.rel,
        "line": max(found.line, 1),
        "decision": found.rule.key,
        "rule": found.name_in_log,
        "option": found.matched,
        "cause": found.matched if found.line else f"a change that {secret_scan.redact(found.why)}",
        "ruling": found.rule.text,
        "card": found.rule.path,
        "excerpt": _excerpt(found),
        "enforcement": "waived" if found.waiver else "block" if blocks else "warn",
    }


def _passed_row(found: Verdict) -> Json:
    row = _row(found)
    del row["enforcement"]
    return row | {"why": found.why}


def _excerpt(found: Verdict) -> str:
    return secret_scan.excerpt(found.excerpt, 160)


def _failed_examples(book: Rulebook) -> list[gaps.Gap]:
    """They are run afresh, which a hook could not afford."""
    return [
        gaps.Gap(found.code, found.path, found.message, found.fix, rule.key, found.line)
        for rule in book.decisions.values()
        if (card := Card.read_if_any(rule.vault, rule.rel))
        for found in card_lint.failed_examples(card)
    ]


def _check_reply(call: Call, checking: Checking) -> int:
    findings = one_per_check(checking.of_reply(call.args.reply))
    blocked = any(finding.outcome == BLOCK for finding in findings)
    if call.args.json:
        rows = [
            {
                "decision": f.rule.key,
                "outcome": f.outcome,
                "rule": f.name_in_log,
                "option": f.matched,
                "why": f.why,
                "clause": _excerpt(f),
            }
            for f in findings
        ]
        verdict = "block" if blocked else "pass"
        print_json({"verdict": verdict, "findings": rows, "unjudged": _unjudged(checking)})
        return int(blocked or bool(checking.unjudged))
    say("BLOCK" if blocked else "PASS")
    for finding in findings:
        subject = finding.matched or "the settled question"
        github.plain(
            f"  {finding.rule.key}, {subject}: {finding.why} ({finding.outcome}): "
            f'"{_excerpt(finding)}"'
        )
    if not findings:
        say("  It names no rejected option and reopens no settled question.")
    say(*(_NOT_JUDGED.format(**row) for row in _unjudged(checking)))
    return int(blocked or bool(checking.unjudged))
