"""The test runners that are known by name, and the commands of theirs that run nothing."""

from __future__ import annotations

from epitype.shell import programs
from epitype.shell.effects import Run

_ALWAYS = frozenset(
    """pytest py.test unittest nose2 jest vitest mocha jasmine ava tap uvu karma gotestsum ginkgo
    rspec parallel_rspec cucumber phpunit simple-phpunit paratest pest behat ctest prove bats behave
    busted Invoke-Pester""".split()
)
_BY_SUBCOMMAND = {
    **dict.fromkeys(
        """go bun deno swift tuist mix artisan sail manage.py setup.py django django-admin
        playwright meson zig dart flutter bazel buck2 lein stack cabal gleam hatch rye ng
        react-scripts vue-cli-service vp forge hardhat terraform tofu wasm-pack""".split(),
        ("test",),
    ),
    **dict.fromkeys(("cypress", "codecept", "phpspec"), ("run",)),
    "cargo": ("test", "t", "nextest", "llvm-cov", "tarpaulin"),
    "dotnet": ("test", "vstest"),
    "dune": ("test", "runtest"),
    "rails": ("test", "t", "spec"),
}
# Any operand may be the goal, and the later phases of a build include the tests.
_BY_GOAL = {
    "mvn": ("test", "verify", "package", "install", "integration-test", "surefire:test"),
    "gradle": ("test", "check", "build"),
    "xcodebuild": ("test", "test-without-building"),
}
_WRAPPERS = {
    **dict.fromkeys(("mvnw", "mvnd"), "mvn"),
    **dict.fromkeys(("gradlew", "gradlew.bat"), "gradle"),
    **{"py.test": "pytest", "jest.js": "jest", "vitest.mjs": "vitest", "bazelisk": "bazel"},
}
_TEST_WORDS = frozenset(
    "test tests spec specs e2e unittest unittests runtests pytest phpunit rspec".split()
)
_OTHER_WORDS = frozenset(
    """lint format fmt build compile typecheck install setup prepare clean gen generate seed report
    list create reset classes server serve assemble ktlint detekt up down deps update types openapi
    """.split()
)

_RUN_NOTHING = frozenset(
    """--version --help -h --collect-only --co --collectonly --no-run --list -list --list-tests
    --listTests --list-suites --showConfig --show-only --dry-run --dryRun --dry --just-print
    --fixtures --markers --setup-plan --clearCache --init""".split()
)
_RUN_NOTHING_IN = {
    "make": ("-n", "-q"),
    "just": ("-n", "-l", "--show", "--summary"),
    "go": ("-c", "-n"),
    "ctest": ("-N",),
    "pytest": ("-V",),
    "gradle": ("-m",),
    **dict.fromkeys(("jest", "vitest", "rspec"), ("-v",)),
    **dict.fromkeys(("tox", "nox"), ("-l",)),
}
_EXCLUDE = ("-x", "--exclude-task")
_NAME_NO_GOAL = (*_EXCLUDE, "-p", "-pl", "-P", "-scheme", "--task", "--configuration")
_SKIP_TESTS = ("-DskipTests", "-DskipTests=true", "-Dmaven.test.skip", "-Dmaven.test.skip=true")


class Worker:
    """The program that does the work: `vitest` in `pnpm vitest`, `artisan` in `php artisan`."""

    def __init__(self, run: Run) -> None:
        self.name, self.operands = run.program, run.operands
        self.arguments = run.command.call.words[1:]  # with the options before a subcommand
        traits = (programs.STARTS_TOOLS, programs.INTERPRETER)
        if run.operands and any(programs.has_trait(run.program, trait) for trait in traits):
            word = run.operands[:2][-1] if run.operands[0] == "run" else run.operands[0]
            name = _WRAPPERS.get(programs.name_of(word), programs.name_of(word))
            if name in (*_ALWAYS, *_BY_SUBCOMMAND, *_BY_GOAL) and word in run.arguments:
                self.name = name
                self.arguments = run.arguments[run.arguments.index(word) + 1 :]
                self.operands = run.operands[run.operands.index(word) + 1 :]
        self.name = _WRAPPERS.get(self.name, self.name)

    @property
    def is_runner(self) -> bool:
        if self.name in _BY_GOAL:
            return bool(self._goals())
        if self.name in ("node", "tsx"):
            return "--test" in self.arguments
        is_variant = self.subcommand.startswith("test:") and says_test(self.subcommand)
        subcommand = "test" if is_variant else self.subcommand
        return self.name in _ALWAYS or subcommand in _BY_SUBCOMMAND.get(self.name, ())

    @property
    def is_whole_build(self) -> bool:
        """As `gradle build` and `mvn install` are, of which the tests are only a part."""
        return self.name in _BY_GOAL and not any(map(says_test, self._goals()))

    @property
    def subcommand(self) -> str:
        return "".join(self.operands[:1])

    @property
    def runs_nothing(self) -> bool:
        idle = _RUN_NOTHING_IN.get(self.name, ())
        flags = (word.partition("=")[0] for word in self.arguments)
        if any(flag in _RUN_NOTHING or flag in idle for flag in flags):
            return True
        return self.is_runner and bool({"list", "init", "bench"}.intersection(self._subcommands()))

    def _subcommands(self) -> list[str]:
        if self.name == "vitest":
            return self.operands[:1]
        return self.operands[1:2] if self.subcommand == "nextest" or self.name == "swift" else []

    def _goals(self) -> list[str]:
        """Those that run tests. `-x :docs:test` leaves the other modules' tests in."""
        pairs = list(zip(["", *self.arguments], self.arguments, strict=False))
        excluded = {task for flag, task in pairs if flag in _EXCLUDE}
        if excluded & {"test", ":test", "check"} or set(self.arguments).intersection(_SKIP_TESTS):
            return []
        words = [word for flag, word in pairs if flag not in _NAME_NO_GOAL and word[:1] != "-"]
        if self.name != "gradle":
            return [word for word in words if word in _BY_GOAL[self.name]]
        tasks = (word.rpartition(":")[2] for word in words)
        return [task for task in tasks if task in _BY_GOAL[self.name] or says_test(task)]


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
