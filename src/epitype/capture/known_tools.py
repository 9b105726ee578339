"""Well-known alternatives and risky commands, from which a suggestion takes its key."""

# For each question, the tools that answer it.
_ANSWERS = {
    "package manager": "npm pnpm yarn bun",
    "python package manager": "pip pipenv poetry uv pdm conda",
    "container runtime": "docker podman",
    "infrastructure tool": "terraform pulumi opentofu cloudformation cdk",
    "build tool": "maven gradle bazel cmake meson",
    "bundler": "webpack vite rollup esbuild parcel turbopack",
    "test runner": "jest vitest mocha ava jasmine karma pytest unittest nose rspec",
    "browser test tool": "playwright cypress selenium puppeteer",
    "linter": "eslint tslint biome ruff flake8 pylint",
    "formatter": "prettier black yapf autopep8 isort",
    "type checker": "mypy pyright",
    "database": "postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb firestore",
    "orm": "prisma drizzle typeorm sequelize mongoose knex sqlalchemy peewee gorm",
    "cache": "redis memcached valkey",
    "message queue": "kafka rabbitmq sqs nats celery",
    "date library": "moment momentjs moment.js dayjs date-fns luxon pendulum",
    "http client": "axios fetch ky superagent requests httpx aiohttp urllib",
    "utility library": "lodash underscore ramda jquery",
    "dataframe library": "pandas polars",
    "ui framework": "react vue svelte angular preact",
    "state management": "redux zustand mobx jotai recoil vuex pinia",
    "css framework": "tailwind bootstrap styled-components sass",
    "web framework": "express fastify koa hono nestjs django flask fastapi",
    "api style": "graphql grpc trpc",
    "hosting platform": "heroku vercel netlify fly.io kubernetes k8s",
    "ci service": "jenkins circleci travis buildkite",
}
FAMILIES = {tool: question for question, tools in _ANSWERS.items() for tool in tools.split()}
RUN_BY_NAME = ("package manager", "python package manager")

# What people forbid in words: a regex for the words, and the commands that they mean.
ACTIONS = {
    "force-push": (
        r"force[- ]?push|(?:git )?push (?:--force(?!-)|-f\b)|[強强]制?推",
        ["git push --force", "git push -f"],
    ),
    "hard-reset": (r"hard[- ]reset|(?:git )?reset --hard", ["git reset --hard"]),
    "skip-hooks": (
        r"--no-verify|(?:skip|bypass)(?:ing)? (?:the )?(?:pre-commit|git|commit) hooks?",
        ["git commit --no-verify", "git push --no-verify"],
    ),
    "amend": (r"amend|git commit --amend", ["git commit --amend"]),
    "recursive-delete": (r"rm -rf(?! [/~.*$])", ["rm -rf"]),
    "sudo": (r"sudo\b", ["sudo"]),
}

# Programs whose name, followed by more words, is a command rather than a phrase.
PROGRAMS = tuple(
    """git gh npm npx pnpm yarn bun pip uv poetry cargo docker kubectl helm terraform aws gcloud
    rm chmod prisma rails alembic brew apt""".split()
)
