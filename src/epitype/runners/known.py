"""The test runners that are known by name, and the commands of theirs that run nothing."""

from __future__ import annotations

from epitype.shell import programs
from epitype.shell.effects import Run

_ALWAYS = frozenset(
    """pytest py.test unittest nose2 jest vitest mocha jasmine ava tap uvu karma gotestsum ginkgo
    rspec cucumber phpunit paratest pest behat ctest prove bats""".split()
)
_BY_SUBCOMMAND = {
    **dict.fromkeys(
        """go bun deno dotnet swift mix rails artisan manage.py django-admin playwright meson zig
        dart flutter bazel sbt lein stack cabal hatch rye ng react-scripts""".split(),
        ("test",),
    ),
    "cargo": ("test", "t", "nextest", "llvm-cov", "tarpaulin"),
    "cypress": ("run",),
}
# Any operand may be the goal, and the later phases of a build include the tests.
_BY_GOAL = {
    "mvn": ("test", "verify", "package", "install", "integration-test", "surefire:test"),
    "gradle": ("test", "check", "build"),
    "xcodebuild": ("test", "test-without-building"),
}
_WRAPPERS = {"mvnw": "mvn", "gradlew": "gradle", "gradlew.bat": "gradle", "py.test": "pytest"}
_TEST_WORDS = frozenset("test tests spec specs e2e unittest unittests runtests pytest".split())
_OTHER_WORDS = frozenset(
    """lint format fmt build compile typecheck install setup prepare clean gen generate seed report
    list create reset classes server serve""".split()
)

_RUN_NOTHING = frozenset(
    """--version --help -h --collect-only --co --collectonly --no-run --list -list --list-tests
    --listTests --list-suites --showConfig --show-only --dry-run --dryRun --dry --just-print
    --fixtures --markers --setup-plan --clearCache""".split()
)
_RUN_NOTHING_IN = {
    "make": ("-n", "-q"),
    "just": ("-n", "-l", "--show", "--summary"),
    "go": ("-c", "-n"),
    "ctest": ("-N",),
    "pytest": ("-V",),
    "gradle": ("-m",),
}
_SKIP_TESTS = ("-DskipTests", "-DskipTests=true", "-Dmaven.test.skip", "-Dmaven.test.skip=true")


class Worker:
    """The program that does the work: `vitest` in `pnpm vitest`, `artisan` in `php artisan`."""

    def __init__(self, run: Run) -> None:
        self.name, self.operands = run.program, run.operands
        self.arguments = run.command.call.words[1:]  # with the options before a subcommand
        traits = (programs.STARTS_TOOLS, programs.INTERPRETER)
        if run.operands and any(programs.has_trait(run.program, trait) for trait in traits):
            word = run.operands[:2][-1] if run.operands[0] == "run" else run.operands[0]
            name = programs.name_of(word)
            if (name in _ALWAYS or name in _BY_SUBCOMMAND) and word in run.arguments:
                self.name = name
                self.arguments = run.arguments[run.arguments.index(word) + 1 :]
                self.operands = run.operands[run.operands.index(word) + 1 :]
        self.name = _WRAPPERS.get(self.name, self.name)

    @property
    def is_runner(self) -> bool:
        if self.name in _BY_GOAL:
            return not self._skips_tests() and any(map(self._is_goal, self.operands))
        if self.name in ("node", "tsx"):
            return "--test" in self.arguments
        return self.name in _ALWAYS or self.subcommand in _BY_SUBCOMMAND.get(self.name, ())

    @property
    def subcommand(self) -> str:
        return "".join(self.operands[:1])

    @property
    def runs_nothing(self) -> bool:
        idle = _RUN_NOTHING_IN.get(self.name, ())
        flags = (word.partition("=")[0] for word in self.arguments)
        if any(flag in _RUN_NOTHING or flag in idle for flag in flags):
            return True
        return self.is_runner and bool({"list", "init"}.intersection(self._subcommands()))

    def _subcommands(self) -> list[str]:
        if self.name == "vitest":
            return self.operands[:1]
        return self.operands[1:2] if self.subcommand == "nextest" or self.name == "swift" else []

    def _is_goal(self, word: str) -> bool:
        task = word.rpartition(":")[2] if self.name == "gradle" else word
        return task in _BY_GOAL[self.name] or (self.name == "gradle" and says_test(task))

    def _skips_tests(self) -> bool:
        pairs = zip(self.arguments, self.arguments[1:], strict=False)
        is_excluded = any(flag == "-x" and task.endswith("test") for flag, task in pairs)
        return is_excluded or any(word in _SKIP_TESTS for word in self.arguments)


def is_runner_name(name: str) -> bool:
    return name in _ALWAYS


def words_in(name: str) -> list[str]:
    """`test:run`, `run_tests.sh` and `testDebug` each hold a word for testing."""
    spaced = (f" {c}" if c.isupper() and not name.isupper() else c for c in name)
    return "".join(c if c[-1].isalnum() else " " for c in spaced).lower().split()


def says_test(name: str) -> bool:
    """Of a script or target. `lint:tests` and `test:e2e:install` only serve the tests."""
    words = words_in(name)
    return not _TEST_WORDS.isdisjoint(words) and _OTHER_WORDS.isdisjoint(words)
