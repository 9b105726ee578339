"""Which tests a runner's arguments choose."""

from __future__ import annotations

import os

from epitype.runners.known import Worker

# Flags that change how a run is shown, spread or cut short, or give the folder that `Run` knows.
_SHOWING = frozenset(
    """-q -qq -v -vv -vvv -s -x -ra -rA -rf -B --quiet --verbose --silent --no-header --color
    --colors --no-color --no-ansi --nocapture --no-capture --show-output --nologo --exitfirst
    --bail --failfast -failfast --fail-fast --no-fail-fast --disable-warnings --run --compact
    --no-cov --no-coverage --runInBand --batch-mode --info --output-on-failure --""".split()
)
_SHOWING_WITH_VALUE = frozenset(
    """--tb --reporter --reporters --test-reporter --format --logger --verbosity --durations -W
    --maxfail --timeout -timeout -count --console --workers --maxWorkers --test-threads
    -C --prefix --dir --cwd --directory""".split()
)
_NARROWING_WITH_VALUE = frozenset(
    """-k -m -t -g -e -R -run -skip -pl -F -Dtest --filter --grep --tests --testNamePattern --tag
    --test-name-pattern --example --only --exclude --project --ignore --deselect --package --bin
    --workspace --group --testsuite --name -only-testing""".split()
)
_NARROWING = frozenset("--lf --last-failed --only-failures --failed --lib --doc -short".split())
# Without one of these, the tests that it brings in do not run at all.
_ENABLING = frozenset("-tags --features --ignored --config -c".split())
_SUBCOMMANDS = frozenset("test t run nextest task".split())


class Selection:
    """`words` are the arguments that matter, `filters` and `switches` the flags among them that
    take tests out and bring tests in, and `targets` the files, folders and names."""

    def __init__(self, tool: Worker) -> None:
        self.words: list[str] = []
        self.subcommands: list[str] = []
        self.targets: list[str] = []
        self.filters: set[str] = set()
        self.switches: set[str] = set()
        showing = _SHOWING_WITH_VALUE | ({"-n", "-p", "-o"} if tool.name == "pytest" else set())
        narrowing = _NARROWING_WITH_VALUE | ({"-p", "--test"} if tool.name == "cargo" else set())
        narrowing -= {"--workspace"} if tool.name == "cargo" else set()
        valued = showing | narrowing | (_ENABLING - {"--ignored"})
        arguments = iter(tool.arguments)
        for word in arguments:
            flag, equals, _ = word.partition("=")
            if flag in valued and not equals:
                word = f"{flag}={next(arguments, '')}"
            if flag in _SHOWING or flag in showing:
                continue
            if flag in narrowing or flag in _NARROWING:
                self.filters.add(word)
            elif flag in _ENABLING:
                self.switches.add(word)
            elif word in _SUBCOMMANDS and not self.targets and tool.name != "pytest":
                if word == "run":
                    continue
                self.subcommands.append(word)
            elif not word.startswith("-") and word in tool.operands:
                self.targets.append(word)
            self.words.append(word)


def reaches(target: str, other: str) -> bool:
    """Whether the tests at one absolute target include those at `other`."""
    whole = target.removesuffix(f"{os.sep}...")
    return other == whole or other.startswith((whole + os.sep, f"{whole}::", f"{whole}:"))
