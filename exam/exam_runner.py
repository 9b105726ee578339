#!/usr/bin/env python3
"""Run the exam from a checkout. With no corpus named, it takes the whole of exam/corpus."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[0] = str(HERE.parent / "src")

from epitype.cli.main import main, parser_for  # noqa: E402

if __name__ == "__main__":
    named = parser_for("exam").parse_intermixed_args().corpus
    sys.exit(main(["exam", *sys.argv[1:], *([] if named else [str(HERE / "corpus")])]))
