import pytest

from epitype.hosts import steps
from epitype.runners import tests
from epitype.shell import effects

FILES = {
    "/p/package.json": """{"scripts": {"verify": "npm run lint && npm run unit", "unit": "vitest",
        "lint": "eslint .", "check": "tsc", "loop": "npm run loop"}}""",
    "/p/Makefile": "all: vet unit\nvet:\n\tgo vet ./...\nunit:\n\t@go test ./...\n",
    "/p/bin/gate": "#!/bin/sh\nset -e\nruff check .\npytest -q\n",
    "/p/mise.toml": '[tasks.ci]\ndepends = ["unit"]\n[tasks.unit]\nrun = "cargo test"\n',
}
SUMMARY = "2 passed in 0.01s"


def first(script):
    return next(run for run in effects.runs(script, "/p") if run.program != "cd")


def is_test_run(script, output=""):
    return tests.is_test_run(steps.Command(script, "/p", output), first(script), FILES.get)


@pytest.mark.parametrize(
    "script",
    """rtk pytest; uv run python3.12 -m pytest -q; python manage.py test; tox -e py312; npm t
    npm run test:run; pnpm --filter web test; pnpm vitest run; yarn workspace web test; bun test
    node --test; npm run verify; cd src && npm run verify; make all; make -C web test; mise run ci
    mise run test:ci; turbo run lint test; ./mvnw -q verify; ./gradlew :app:testDebugUnitTest
    ./scripts/test.sh; bash run_tests.sh; python tests/test_a.py; cargo nextest run; mix test
    bundle exec rake spec; php artisan test; composer test; dotnet test; swift test; ./x.py test
    bin/gate; bin/test; script/test -v; pdm run test; hatch run test:cov; pixi run pytest
    docker compose run --rm test; docker build --target test .; sail artisan test; ddev phpunit
    docker compose -f compose.test.yml up --abort-on-container-exit; bin/rails test:system
    pnpm turbo run test; nx run-many --target=test; xcrun xcodebuild test; sbt clean test
    ./gradlew test -x :docs:test; cmake --build build --target test; cargo xtask test; Invoke-Pester
    """.strip()
    .replace("\n", ";")
    .split(";"),
)
def test_a_run_of_tests(script):
    assert is_test_run(script)


@pytest.mark.parametrize(
    "script",
    """pytest --collect-only; grep -m 1 pytest pytest.ini; cat test.log; gh run view 1 --log
    npm install jest; npm run lint; npm run lint:tests; pip install pytest; test -f a; mypy tests
    npx vitest list; git log; make vet; python -c 'print(1)'; docker logs test; mkdir test
    docker compose up -d test; docker compose logs test; rspec --init; jest -v; /bin/test -f a
    """.strip()
    .replace("\n", ";")
    .split(";"),
)
def test_no_run_whatever_it_prints(script):
    assert not is_test_run(script, SUMMARY)


@pytest.mark.parametrize(
    "script",
    """./ci.sh; npm run check; npm run loop; mvn package -DskipTests; gradle build -x test
    gradle build --exclude-task test; gradle assembleAndroidTest; mvn -pl test compile
    make test-db-up; docker compose up --exit-code-from app app
    """.strip()
    .replace("\n", ";")
    .split(";"),
)
def test_any_other_program_tests_only_if_it_prints_a_summary(script):
    assert not is_test_run(script, "done")
    assert is_test_run(script, SUMMARY)


@pytest.mark.parametrize(
    ("script", "output", "is_cause"),
    [
        ("pytest", "", True),
        ("npm test", "Error: expected 2, got 3", True),
        ("pytest", "fixture 'db' not found\n1 error in 0.1s", True),
        ("./gradlew build", "3 tests completed, 1 failed\nBUILD FAILED in 2s", True),
        ("./gradlew build", "> Task :spotlessCheck FAILED\nBUILD FAILED in 2s", False),
        ("mvn install", "Tests run: 3, Failures: 0, Errors: 0, Skipped: 0\nBUILD FAILURE", False),
        ("make verify", f"{SUMMARY}\nmake: *** [lint] Error 1", False),
        ("pytest --cov", f"{SUMMARY}\nFAIL Required test coverage of 90% not reached", False),
        ("docker compose exec web pytest", 'service "web" is not running', False),
        ("./gradlew test", "bash: ./gradlew: Permission denied", False),
        ("cargo test", "error: could not find `Cargo.toml` in `/p`", False),
        ("timeout 5 pytest", "....", False),
    ],
)
def test_whether_a_failure_is_that_of_the_tests(script, output, is_cause):
    assert tests.is_cause(steps.Command(script, "/p", output), first(script)) == is_cause
