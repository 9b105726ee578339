"""Well-known alternatives and risky commands, from which a suggestion takes its key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    """Tools that answer one question. `are_commands` if using one means running it by name."""

    question: str
    members: str
    are_commands: bool = False


@dataclass(frozen=True)
class Action:
    """Something people forbid in words: `wording` is a regex, `commands` are prefixes."""

    key: str
    wording: str
    commands: tuple[str, ...]


_FAMILIES = (
    Family("package manager", "npm pnpm yarn bun", are_commands=True),
    Family("python package manager", "pip pipenv poetry uv pdm conda", are_commands=True),
    Family("container runtime", "docker podman"),
    Family("infrastructure tool", "terraform pulumi opentofu cloudformation cdk"),
    Family("build tool", "maven gradle bazel cmake meson"),
    Family("bundler", "webpack vite rollup esbuild parcel turbopack"),
    Family("test runner", "jest vitest mocha ava jasmine karma pytest unittest nose rspec"),
    Family("browser test tool", "playwright cypress selenium puppeteer"),
    Family("linter", "eslint tslint biome ruff flake8 pylint"),
    Family("formatter", "prettier black yapf autopep8 isort"),
    Family("type checker", "mypy pyright"),
    Family("database", "postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb firestore"),
    Family("orm", "prisma drizzle typeorm sequelize mongoose knex sqlalchemy peewee gorm"),
    Family("cache", "redis memcached valkey"),
    Family("message queue", "kafka rabbitmq sqs nats celery"),
    Family("date library", "moment momentjs moment.js dayjs date-fns luxon pendulum"),
    Family("http client", "axios fetch ky superagent requests httpx aiohttp urllib"),
    Family("utility library", "lodash underscore ramda jquery"),
    Family("dataframe library", "pandas polars"),
    Family("ui framework", "react vue svelte angular preact"),
    Family("state management", "redux zustand mobx jotai recoil vuex pinia"),
    Family("css framework", "tailwind bootstrap styled-components sass"),
    Family("web framework", "express fastify koa hono nestjs django flask fastapi"),
    Family("api style", "graphql grpc trpc"),
    Family("hosting platform", "heroku vercel netlify fly.io kubernetes k8s"),
    Family("ci service", "jenkins circleci travis buildkite"),
)
_BY_MEMBER = {member: family for family in _FAMILIES for member in family.members.split()}

ACTIONS = (
    Action(
        "force-push",
        r"force[- ]?push|(?:git )?push (?:--force(?!-)|-f\b)|[強强]制?推",
        ("git push --force", "git push -f"),
    ),
    Action("hard-reset", r"hard[- ]reset|(?:git )?reset --hard", ("git reset --hard",)),
    Action(
        "skip-hooks",
        r"--no-verify|(?:skip|bypass)(?:ing)? (?:the )?(?:pre-commit|git|commit) hooks?",
        ("git commit --no-verify", "git push --no-verify"),
    ),
    Action("amend", r"amend|git commit --amend", ("git commit --amend",)),
    Action("recursive-delete", r"rm -rf(?! [/~.*$])", ("rm -rf",)),
    Action("sudo", r"sudo\b", ("sudo",)),
)

# Programs whose name, followed by more words, is a command rather than a phrase.
PROGRAMS = frozenset(
    """git gh npm npx pnpm yarn bun pip uv poetry cargo docker kubectl helm terraform aws gcloud
    rm chmod prisma rails alembic brew apt""".split()
)


def family_of(name: str) -> Family | None:
    return _BY_MEMBER.get(name.lower())
