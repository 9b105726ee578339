#!/usr/bin/env python3
"""Fail on secrets, home paths and e-mail addresses in the tracked files of a checkout."""

import re
import subprocess
import sys
from pathlib import Path

REPO = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPO / "src"))

from epitype.base import files, secret_scan  # noqa: E402

# `user` is the placeholder in the recorded payloads; the example domains are reserved.
HOME_PATH = re.compile(
    r"(?<![\w.}])(?:/home/|/Users/|[A-Z]:\\+Users\\+)(?!(?:user|Test "
    r"User)\b)\w+|(?<![\w.}])/root[/]\S"
)
ADDRESS = re.compile(
    r"(?<![\w.+:/\\-])(?!git@)[\w.+-]+@(?![\w.-]*example\b)[A-Za-z][\w-]*(?:\.[\w-]+)*\.[A-Za-z]{2,}\b"
)


def findings(checkout):
    listing = subprocess.run(
        ["git", "ls-files", "-z"], cwd=checkout, capture_output=True, check=True
    )
    for name in filter(None, listing.stdout.decode().split("\0")):
        text = files.read_text_if_any(str(checkout / name)) or ""
        for number, line in enumerate(text.splitlines(), 1):
            if kind := secret_scan.find_secret(line):
                yield f"{name}:{number}: a secret ({kind})"
            if HOME_PATH.search(line):
                yield f"{name}:{number}: a home path"
            if ADDRESS.search(line):
                yield f"{name}:{number}: an e-mail address"


if __name__ == "__main__":
    found = list(findings(Path(sys.argv[1]) if sys.argv[1:] else REPO))
    print("\n".join(found) or "No secrets, home paths or e-mail addresses.")
    sys.exit(bool(found))
