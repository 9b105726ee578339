"""`exam`: run behaviour questions through the handlers."""

from __future__ import annotations

import json

from epitype.base import dates, files, launch
from epitype.cli.call import Call, Parser, add_flag, add_list, say
from epitype.dream.feedback import EXAM_RESULTS
from epitype.exam import corpus, runner
from epitype.vault import scan, vaults


def configure(parser: Parser) -> None:
    parser.add_argument(
        "corpus",
        nargs="?",
        metavar="CORPUS",
        help="a JSON file or a folder of them; default: the sample",
    )
    add_list(
        parser,
        "--vault",
        "PATH",
        "copy this vault's cards into every question, to test your own rules",
    )
    add_flag(parser, "--strict", "exit 1 if a question fails")
    add_flag(parser, "--dry-run", "do not save the results for the dream")


def run(call: Call) -> int:
    args = call.args
    questions = corpus.load(args.corpus or launch.data_path("exam", "sample.json"))
    own_cards = [card for path in args.vault for card in scan.read_cards(call.vault(path).path)]
    results = []
    for question in questions:
        differences = runner.ask(question, own_cards)
        say(
            f"FAIL {question.id}: {'; '.join(differences)}"
            if differences
            else f"PASS {question.id}"
        )
        results.append(
            {
                "id": question.id,
                "category": question.category,
                "passed": not differences,
                "cards": question.subjects,
            }
        )
    passed = sum(result["passed"] is True for result in results)
    say(f"SCORE {passed}/{len(results)}")
    if not args.dry_run and (vault := vaults.governance_vault(call.config)).exists:
        vault.prepare_state()
        saved = {"version": 1, "completed_at": dates.utc_stamp(), "results": results}
        files.write_atomic(vault.state_path(EXAM_RESULTS), json.dumps(saved).encode())
    return int(args.strict and passed < len(results))
