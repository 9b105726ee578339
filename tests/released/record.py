"""Record tests/data/released by running a checkout of a release in scratch homes.

usage: PYTHONPATH=src:tests python3 -m released.record f7ef581|898e007 CHECKOUT

A failing test is mended in the product. Record again only to pin more of the same release.
"""

import json
import re
import shlex
import sys
import tempfile
import time
from datetime import UTC, date, datetime
from pathlib import Path

from released import archive, observe
from released.archive import FIRST
from support.session import Session, commit_all
from support.world import IMPORT, ORDERS, VIOLATION, card, episode, put

# The home is moved back to this day, so that no clock finds a decision still in the future.
RECORDED_ON = date(2025, 6, 2)

HOST_FILES = {
    ".claude/settings.json": (
        '{"model": "opus", "permissions": {"deny": ["Read(.env)"]},\n'
        ' "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "chime"}]}]}}\n'
    ),
    ".claude.json": '{"numStartups": 3}\n',
    ".codex/config.toml": '# Mine.\nmodel_reasoning_effort = "high"\n',
}

FILL = """
decide orders-db "Orders stay in MySQL." --forbid MongoDB
decide no-eval "Never evaluate strings." --forbid-regex '\\beval\\(' --path 'src/**' --except-path 'src/repl/**'
decide dates "Dates use date-fns." --forbid moment --warn --by ai-autonomous
decide http-client "HTTP goes through fetch." --forbid axios
waive http-client --path 'legacy/**' --reason "The old client is not ported yet."
decide styles "Styles are plain CSS." --forbid tailwind
retire styles
decide deletes "訂單一律直接刪除。" --forbid 軟刪除 --alias 刪除方式
decide installs "Packages come through pnpm." --forbid bower --deny-command "bower install" --global
scar lost-branch --incident "A forced push lost a branch." --advice "Push with a lease." --tool Bash --input "git push" --deny-command "git push --force"
native-rules --apply
"""  # noqa: E501

SECOND_FILES = {
    "AGENTS.md": "- Never use `lodash`.\n- Never edit `gen/`.\n",
    "docs/money.md": observe.PROPOSAL["source_text"] + "\n",
    "package.json": '{"scripts": {"test": "vitest run"}}\n',
    "gen/api.ts": "export const version = 1;\n",
    "settings.ini": "port = 80\n",
}

SECOND_FILL = """
adopt --yes
preset tests-before-done no-ai-coauthor no-force-push ask-before-commit
decide schema "Read the guide, and migrate." --require-read docs/money.md --require-change 'migrations/**' --path 'db/**'
decide queue-lib "Jobs go through pg-boss." --forbid bullmq
share queue-lib
"""  # noqa: E501

SECOND_RUN = """
status
help all
preset
preset no-emojis
preset no-such-name
adopt --dry-run --json
adopt --yes --json
why tests-before-done --json
search recall orders database --explain --json
check --message AGENTS.md --json
decide logs "No debug output." --forbid-text console.debug --must-stop "write a.js: console.debug(x)"
share logs
share no-such-key
pause --for 1h
resume
resume http-client
"""  # noqa: E501

RUN = """
--version
--help
--home {{root}}/home vaults
no-such-command
decide
decisions --json
decisions --audit
why orders-db --json
why http-client --json
why no-such-key
search query orders database --json
search query MySQL --include-superseded
search recall orders database --json
search query nothing-of-the-kind --json
search build {{vault}} --json
check db.js --json
check clean.js
check --staged
check --diff HEAD
check no-such-file
check db.js --staged
check --reply "I'll switch the orders to MongoDB." --json
check --reply Done.
gates --json
gates --since nonsense
facts query billing --json
facts why 3 --json
facts pending --json
facts pending --done {{vault}}/deploys.md --json
facts why nonsense
report --out report.html
doctor --dry-run --json
trust --json
vaults --json
native-rules
cards --strict
cards untidy
cards untidy --strict --json
cards untidy --fix-dates --dry-run --json
decisions untidy --json
check clean.js --vault untidy --json
harvest --inventory --json
harvest --dry-run --json
harvest --reevaluate untidy --json
source {{vault}}/../s1.jsonl --json
capture-route untidy --json
compact-map build --transcript {{vault}}/../s1.jsonl
dream --dry-run --json
dream # while one is running
views --json
core-gen --out core.md --check --json
core-gen --out core.md --json
aliases export
pending --strict --json
review --list --json
review --accept {{draft}} --json
review --drop {{correction}} --json
review --drop no-such-id
facts forget 3 --json
decide cache "The cache is Redis." --forbid memcached
waive cache --for 1h
waive cache --for never
retire cache
retire no-such-key
scar slow-build --incident "The build hung." --advice "Clear its cache."
init fresh --template team
vaults --add fresh
vaults --remove fresh
vaults --resync
relocate --to {{checkout}} --dry-run
relocate --to {{root}}
install --dry-run
uninstall
doctor --json
"""

# The release's own parsers, as the least that each command needs and what may follow that.
_COMMANDS = """
import itertools, json, sys
sys.path.insert(0, sys.argv[1])
from epitype.cli.main import COMMANDS, INSTALLER_COMMANDS, parser_for

def values(action):
    if action.choices:
        return list(map(str, action.choices))
    word = {"N": "7", "WHEN": "7d", "DATE": "2025-06-02"}.get(action.metavar, "X")
    forms = {0: [""], "?": ["", word], "*": [word, f"{word} {word}"], "+": [word, f"{word} {word}"]}
    return forms.get(action.nargs, [word])

def spellings(action):
    flags = action.option_strings or [""]
    return [f"{flag} {value}".strip() for flag in flags for value in values(action)]

commands = {}
for name in COMMANDS:
    actions = parser_for(name)._actions[1:]
    needed = [each for each in actions if each.required and each.nargs != "*"]
    rest = [form for each in actions if each not in needed for form in spellings(each) if form]
    for start in itertools.product([name], *map(spellings, needed)):
        commands[" ".join(["epitype", *start])] = rest
        if name in INSTALLER_COMMANDS:
            commands[" ".join(["epitype-graft", *start])] = rest
print(json.dumps(commands))
"""


def fill_home(world, release):
    for name, text in HOST_FILES.items():
        put(world.home / name, text)
    put(world.crontab, "0 1 * * * back-up-the-shop\n")
    put(world.vault / "MEMORY.md", "- [Deploys](deploys.md)\n")
    note = "Run the canary first.\n- [ ] 2025-01-06 Automate the rollback."
    put(world.vault / "deploys.md", card(note, name="deploys", description="Canary deploys."))
    example = world.checkout / "templates/power/_examples/rule.md"
    put(world.vault / "run-the-tests.md", example.read_text())
    world.run("install", "--dream", "nightly")
    for line in FILL.strip().splitlines():
        world.run(*shlex.split(line))
    # A waiver lasts 30 days at most, and this one must outlive the tests.
    (waiver,) = map(Path, (each["path"] for each in world.json("why", "http-client")["waivers"]))
    put(waiver, re.sub(r"(expires_at: \W?)\d{4}", r"\g<1>2999", waiver.read_text()))
    world.run("decide", *ORDERS)
    _store_memories(world)
    _hold_a_session(world)
    if release == FIRST:
        world.run("exam")
        world.run("dream")
    else:
        _use_what_the_second_added(world)


def _use_what_the_second_added(world):
    commit_all(world, **SECOND_FILES)
    for line in SECOND_FILL.strip().splitlines():
        world.run(*shlex.split(line))
    world.call("propose_rules", rules=[observe.PROPOSAL])
    world.run("pause", cwd=world.new_project("paused"))
    # It is cut off in mid-turn, so its copies of both files stay.
    Session(world, name="s2").shell("sed -i s/1/2/ gen/api.ts; sed -i s/80/mongoose/ settings.ini")


def _store_memories(world):
    for text in ("Billing runs on Heroku.", "Billing runs on Heroku in the Dublin region."):
        world.call("write_episode", **episode("billing", "runs_on", "Heroku", text))
    world.call("write_episode", **episode("linter", "needs", "Node", scope="solo"))
    pages = {
        "/profile.md": card("- [stated] Runs a bookshop.", name="profile", description="Who."),
        "/topics/invoices.md": card(
            "- [stated] Invoices go out on Mondays.", name="invoices", description="Invoicing."
        ),
    }
    for path, content in pages.items():
        world.call("memory_inscribe", path=path, content=content, if_version="new")


def _hold_a_session(world):
    session = {"session_id": "s1"}
    world.start(**session)
    for words in ("Which orders database is it?", observe.CORRECTION, observe.GRANT, observe.DRAFT):
        world.prompt(words, **session)
        world.said(words)
    world.said("Going forward, every migration needs a down step.")  # left for `harvest`
    assert world.write("src/db.js", IMPORT, **session).refusal
    assert world.stop(VIOLATION, **session).refusal
    assert not world.write("legacy/api.js", 'import axios from "axios";\n', **session).refusal


def moved_back(text):
    today = datetime.now(UTC).date()
    seconds = (today - RECORDED_ON).days * 86_400
    for form in ("%Y-%m-%d", "%Y%m%d"):
        text = text.replace(today.strftime(form), RECORDED_ON.strftime(form))

    def earlier(match):
        moment = int(match[0])
        return str(moment - seconds if abs(moment - time.time()) < 3_600 else moment)

    return re.sub(r"(?<![\w.])\d{10}\b", earlier, text)


def archived(world, leaving_out=()):
    # The graph's database is tied to the bytes of its log, which hold this machine's paths.
    unwanted = ("facts.sqlite3", *leaving_out)
    in_project = (path for path in world.project.rglob("*") if ".git" not in path.parts)
    paths = (world.crontab, *world.home.rglob("*"), *in_project)
    derived = world.home / ".epitype/derived"  # its folders are named for this machine's paths
    kept = [p for p in paths if p.is_file() and not p.name.endswith(unwanted)]
    return archive.pack(world, [path for path in kept if derived not in path.parents])


def record_home(release, checkout, scratch):
    world = archive.new_world(scratch / "today", checkout, release)
    fill_home(world, release)
    packed = archive.RELEASED / release / "home.txt"
    put(packed, moved_back(archived(world, leaving_out=archive.CACHES)))
    # The caches come last, so that they agree with the changed dates.
    world = archive.unpack(scratch / "earlier", checkout, release)
    time.sleep(0.1)  # they distrust a card that was written this instant
    for vault in (world.vault, world.governance):
        world.run("search", "build", vault)
    text = archived(world)
    assert "{{stamp project/" in text and "{{stamp governance/" in text
    put(packed, text)


def shortest(keys):
    """The keys, without those that a longer one implies."""
    implied = {key[: cut.start()] for key in keys for cut in re.finditer(r"[.:\[]", key)}
    return sorted(keys - implied)


def record(release, checkout, scratch):
    """Of the second release's interface, only what the first did not offer is kept."""

    def save(name, data):
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
        put(archive.RELEASED / release / f"{name}.json", "{\n" + ",\n".join(lines) + "\n}\n")

    def pinned(name):
        return {} if release == FIRST else archive.recorded(name)

    def home():
        return archive.unpack(Path(tempfile.mkdtemp(dir=scratch)), checkout, release)

    record_home(release, checkout, scratch)
    if release == FIRST:
        save("before_install", HOST_FILES)

    world = archive.new_world(scratch / "fresh", checkout, release)
    commands, old = json.loads(observe.python(world, _COMMANDS)), pinned("commands")
    assert not (failures := observe.rejected(world, commands)), failures
    news = {
        start: [x for x in rest if x not in old.get(start, ())] for start, rest in commands.items()
    }
    save("commands", {start: rest for start, rest in news.items() if rest})
    save("registered", observe.registered(world))

    lines, old = ["", *RUN.strip().splitlines()], pinned("outcomes")
    if release != FIRST:
        found = observe.outcomes(archive.unpack(scratch / "first", checkout), lines)
        grown = [line for line in lines if set(shortest(found[line][1])) - set(old[line][1])]
        lines = [*SECOND_RUN.strip().splitlines(), *grown]
    found = observe.outcomes(home(), lines)
    news = {line: set(shortest(found[line][1])) - set(old.get(line, [0, ()])[1]) for line in lines}
    save("outcomes", {line: [found[line][0], sorted(news[line])] for line in lines})

    (schemas, results), old = observe.tools(home(), release), pinned("tools")
    changed = [name for name in schemas if name in results or schemas[name] != old[name][0]]
    save("tools", {name: [schemas[name], shortest(results.get(name, set()))] for name in changed})


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in archive.RELEASES:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        record(sys.argv[1], Path(sys.argv[2]).resolve(), Path(folder))
