"""Well-known tools: which are rivals, and which are run by name."""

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

# Programs whose name, followed by more words, is a command rather than a phrase.
PROGRAMS = frozenset(
    """git gh npm npx pnpm yarn bun pip uv poetry cargo docker kubectl helm terraform aws gcloud rm
    chmod prisma rails alembic brew apt sudo make just task mise go deno node python python3 pytest
    ruff mypy pyright black tox nox pre-commit prek tsc eslint prettier biome bundle rake rubocop
    composer php mvn gradle dotnet mix swift xcodebuild flutter dart golangci-lint gofmt bash sh
    pkill killall vercel wrangler supabase grep sed awk curl wget""".split()
)
