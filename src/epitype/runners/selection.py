"""Which tests a runner's arguments choose, whatever its flags say of how they are run."""

from __future__ import annotations

from epitype.runners.known import Worker

_TAKE_A_VALUE = frozenset(
    """--tb --reporter --reporters --test-reporter --format --logger --verbosity --durations -W
    --maxfail --timeout -timeout -count --console --workers --maxWorkers --test-threads -C --prefix
    --dir --cwd --directory -k -m -t -g -e -R -run -skip -pl -F --filter --grep --tests --tag
    --testNamePattern --test-name-pattern --example --only --exclude --project --ignore --deselect
    --package --bin --group --testsuite --name -only-testing -tags --features --config -c -n -p
    -o""".split()
)


def subcommands_and_targets(tool: Worker) -> list[str]:
    chosen = []
    arguments = iter(tool.arguments)
    for word in arguments:
        if word in _TAKE_A_VALUE or (word == "--test" and tool.name == "cargo"):
            next(arguments, "")
        elif word == "--test" or (word != "run" and word[:1] != "-"):
            chosen.append(word)
    return chosen
