#!/usr/bin/env python3
"""Measure Epitype through its registered hook commands, in throwaway homes. POSIX only.

docs/performance.md gives the method and the current figures.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1] / "src"))

from benchmark import accuracy, kinds, limits, past, recall, scale, speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("speed", "limits", "recall", "gates", "facts", "upkeep", "kinds", "rules", "adopt")
    parts += ("audit", "tokens")
    parser.add_argument("part", nargs="?", choices=parts, default="speed")
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[100, 10_000, 100_000], help="cards in the vault"
    )
    parser.add_argument("--runs", type=int, default=41, help="of each hook")
    parser.add_argument(
        "--published", type=Path, metavar="VENV", help="a venv with epitype 1.9.2 from PyPI"
    )
    parser.add_argument(
        "--retrieval", type=Path, metavar="DIR", help="the LoCoMo, DRCD and off-topic files"
    )
    parser.add_argument(
        "--cases", type=Path, nargs="+", help="for gates; default: exam/cases/*.json"
    )
    parser.add_argument(
        "--real", type=Path, metavar="DIR", help="labelled real material, as JSON Lines files"
    )
    parser.add_argument(
        "--megabytes", type=int, nargs="+", default=[350, 2000], help="of transcripts, for audit"
    )
    parser.add_argument("--verbose", action="store_true", help="list the cases that go wrong")
    args = parser.parse_args()
    if args.part == "speed":
        speed.run(args.sizes, args.runs, args.published)
    elif args.part == "limits":
        limits.run()
    elif args.part == "recall":
        recall.run(args.retrieval, args.real, args.verbose)
    elif args.part == "gates":
        accuracy.run(args.cases, args.real, args.verbose)
    elif args.part == "kinds":
        kinds.run(args.runs)
    elif args.part == "rules":
        from benchmark import acted_rules  # it needs the tests' tools

        acted_rules.run(args.real or parser.error("rules needs --real DIR"), args.verbose)
    elif args.part == "adopt":
        accuracy.run_adopt(args.real or parser.error("adopt needs --real DIR"), args.verbose)
    elif args.part == "audit":
        past.audit(args.real or parser.error("audit needs --real DIR"), args.megabytes)
    elif args.part == "tokens":
        past.tokens()
    elif args.part == "facts":
        scale.facts(max(args.sizes))
    else:
        scale.upkeep()


if __name__ == "__main__":
    main()
