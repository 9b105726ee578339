"""`check`: run the gates over a git diff, files or a reply."""

from __future__ import annotations

import os

from epitype.base import files, secret_scan
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json
from epitype.base.projects import Project
from epitype.base.text import clip, plural
from epitype.cli.call import Call, Parser, add_flag, add_json, add_list, print_json, say
from epitype.gates import diff, stop, write
from epitype.gates.diff import Change
from epitype.rules import lint
from epitype.rules.rulebook import Rulebook, slow_patterns
from epitype.vault import scan


def configure(parser: Parser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="judge these files whole")
    add_flag(parser, "--staged", "judge what is staged")
    parser.add_argument(
        "--diff", metavar="REV", help="judge what changed since REV, or in A..B; default HEAD"
    )
    parser.add_argument("--reply", metavar="TEXT", help="show the Stop gate's verdict on a reply")
    add_list(parser, "--vault", "PATH", "use this vault instead of those that apply here")
    add_json(parser)


def run(call: Call) -> int:
    args = call.args
    if sum(map(bool, (args.files, args.staged, args.diff, args.reply is not None))) > 1:
        raise UsageError("Give only one of FILE, --staged, --diff and --reply.")
    book = Rulebook.load(call.scope_of(args.vault))
    if args.reply is not None:
        return _check_reply(call, book)
    found = _findings(call, book)
    malformed = _malformed(book)
    conflicts = [
        {"key": rivals[0].key, "cards": [rule.path for rule in rivals]} for rivals in book.conflicts
    ]
    violations = [row for row in found if row["enforcement"] == "block"]
    if args.json:
        print_json(
            {
                "violations": violations,
                "warnings": [row for row in found if row not in violations],
                "conflicts": conflicts,
                "malformed": [each._asdict() for each in malformed],
            }
        )
    else:
        for row in found:
            level = "" if row in violations else f"{row['enforcement']}: "
            say(
                f"{row['file']}:{row['line']}: "
                f"{level}{row['option']} goes against {row['decision']}: {row['ruling']}"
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


def _findings(call: Call, book: Rulebook) -> list[Json]:
    args, project = call.args, call.scope.project
    if args.files:
        whole = [_whole_file(project, name) for name in args.files]
        return [row for checkout, change in whole for row in _judge(book, checkout, change, None)]
    if not project.in_git:
        raise UsageError("This folder is not in a git repository. Name the files to check.")
    changed = diff.Diff(project.checkout, None if args.staged else args.diff or "HEAD")
    return [
        row
        for change in changed.changes()
        for row in _judge(book, project.checkout, change, changed)
    ]


def _malformed(book: Rulebook) -> list[lint.Finding]:
    """A broken decision checks less than it seems to, so it must not leave CI green."""
    cards = [card for vault in book.scope.vaults for card in scan.read_cards(vault.path)]
    findings = [
        found for card in cards if "decision_key" in card.text.lower() for found in lint.check(card)
    ]
    return [found for found in findings if found.level == lint.FAIL]


def _whole_file(project: Project, name: str) -> tuple[str, Change]:
    if not os.path.isfile(name):
        raise UsageError(f"{name} is not a file. Name files, or use --staged or --diff.")
    path = os.path.realpath(name)
    inside = files.relative_to(path, project.checkout) is not None
    checkout = project.checkout if inside else Project(os.path.dirname(path)).checkout
    return checkout, diff.of_file(checkout, files.relative_to(path, checkout) or path)


def _judge(book: Rulebook, checkout: str, change: Change, whole: diff.Diff | None) -> list[Json]:
    suspects = write.suspects(book, change.rel, change.after)
    path = os.path.join(checkout, change.rel)
    if not suspects or any(vault.holds_note(path) for vault in book.scope.vaults):
        return []
    uses = write.violations(
        book, suspects, change.rel, diff.text_before(checkout, change), change.after
    )
    uses = write.really_new(uses, os.path.basename(path), whole.removed if whole and uses else "")
    by_line = {(found.line, found.rule.key): found for found in uses}
    return [
        {
            "file": change.rel,
            "line": max(found.line, 1),
            "decision": found.rule.key,
            "option": found.option,
            "ruling": found.rule.text,
            "card": found.rule.path,
            "excerpt": clip(secret_scan.redact(found.text[:4000]), 160),
            "enforcement": "waived" if found.waiver else "warn" if found.rule.warns else "block",
        }
        for found in by_line.values()
    ]


def _check_reply(call: Call, book: Rulebook) -> int:
    findings = stop.judge(book, call.args.reply)
    blocked = any(finding.outcome == stop.BLOCK for finding in findings)
    if call.args.json:
        rows = [
            {
                "decision": f.rule.key,
                "outcome": f.outcome,
                "rule": f.trigger,
                "option": f.option,
                "why": f.why,
                "clause": f.clause,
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
            f'"{clip(finding.clause, 160)}"'
        )
    if not findings:
        say("  It names no rejected option and reopens no settled question.")
    return int(blocked)
