"""SessionStart: the active decisions, the person's pages, and notices that need action."""

from __future__ import annotations

from epitype.base import dates, files, launch, outages
from epitype.base.config import Config
from epitype.base.text import clip, plural
from epitype.dream import schedule
from epitype.events import adoption_offer, context, page_watch, rule_files
from epitype.events.context import Context
from epitype.events.session import Session, forget_old_sessions
from epitype.hosts.base import Answer, Event
from epitype.rules import gaps, pause, team
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.runners import project
from epitype.vault import drafts, moved, tidy, vaults
from epitype.vault.vaults import Scope

_DECISION_BYTES = 4_000
_MAX_GAPS = 5
_TESTS = "requires_tests"
_WAYS_OUT = (
    'If Epitype blocks you wrongly, tell the owner: they can say "false positive", or waive the '
    "rule. If they change their mind, use record_decision with their words. More on a rule: "
)


def handle(config: Config, event: Event, session: Session) -> Answer:
    compacted = event.source == "compact"
    if not (compacted and session.start_dir):
        session.start_dir = event.start_dir or event.cwd
    if compacted or event.source == "clear":
        session.shown, session.pages = {}, {}
    scope = session.scope(config, event)
    if pause.is_on(scope):
        return Answer(notice=_awaiting_notice(scope)[0])
    book = Rulebook.load(scope, thorough=False)
    session.later("noting the repository", lambda: moved.note(scope))
    session.later("tidying after worktrees", lambda: tidy.remove_worktrees_state(scope))
    missing = gaps.of(book)
    notices = _gaps_notice(config, missing)
    notices += (f"Epitype: {line}" for line in rule_files.catch_up(book, is_start=True))
    for_agent = ""
    with outages.tolerated(config.home, "session notices"):
        notices += _plugin_welcome(scope)
        notices += _awaiting_notice(scope)
        notices += _team_news(scope)
        notices += _shared_folder_notice(scope)
        notices += _drafts_notice(scope)
        offered, for_agent = adoption_offer.make(book, event, session)
        notices += [offered] if offered else []
    notice = " ".join(notices)
    out = Context(config, reserved=context.size_of(notice))
    _add_gaps(missing, out)
    add_decisions(book, out)
    if for_agent:
        out.add(for_agent)
    if compacted and session.recovery_map:
        out.add(*session.recovery_map.splitlines())
    page_watch.inject(scope.governance, session, out)
    with outages.tolerated(config.home, "upkeep"):
        if headline := schedule.take_announcement(config):
            out.add(headline)
        schedule.start_if_due(config)
        forget_old_sessions(config.home)
    page_watch.add_listing(scope.governance, out)
    return Answer(context=str(out), notice=notice)


def _gaps_notice(config: Config, missing: list[gaps.Gap]) -> list[str]:
    if not missing:
        return []
    more = f" (and {len(missing) - 1} more)" if len(missing) > 1 else ""
    first = context.as_line(clip(missing[0].message, 300))
    command = launch.command(config, "adopt" if missing[0].code == gaps.STRANDED else "doctor")
    return [f"Epitype: not every rule is in force. {first}{more}. Run: {command}"]


def _add_gaps(missing: list[gaps.Gap], out: Context) -> None:
    for gap in missing[:_MAX_GAPS]:
        out.add(f"{gap.label}: {clip(gap.message, 600)}.", f"For the owner: {clip(gap.fix, 400)}")
    out.omitted += len(missing[_MAX_GAPS:])


def add_decisions(book: Rulebook, out: Context) -> None:
    """The owner's and the newest first, leaving room for what follows."""
    rules = sorted(book.decisions.values(), key=lambda rule: (not rule.is_owners, -rule.starts))
    if any(rule.checks and not rule.warns for rule in rules):
        out.add(_WAYS_OUT + launch.command(book.scope.config, "why", "KEY"))
    floor = out.room - _DECISION_BYTES
    for shown, rule in enumerate(rules):
        if out.room < floor:
            command = launch.command(book.scope.config, "decisions")
            out.add(
                f"{plural(len(rules) - shown, 'more decision')} omitted here still apply: {command}"
            )
            return
        whose = "" if rule.is_owners else " (An agent's choice.)"
        tests = project.test_command(book.scope.project.checkout) if rule.value(_TESTS) else ""
        how = f"The tests run with `{tests}`." if tests else ""
        out.add(context.ruling(rule, 160) + whose, _fields(rule), how)


def _fields(rule: Rule) -> str:
    """Its commands, paths and limits, so that the agent need not learn them by being blocked."""
    parts = []
    for name in (*rule.checks, *rule.conditions):
        value = rule.value(name)
        if isinstance(value, list):  # a regex says less than the ruling does
            value = ", ".join(each for each in value if "\\" not in each and "(?" not in each)
        if value and name not in ("forbidden", "aliases"):
            parts.append(name if value is True else f"{name}: {clip(str(value), 240)}")
    return "; ".join(parts)


def _awaiting_notice(scope: Scope) -> list[str]:
    return [f"Epitype: {context.as_line(clip(str(gap), 600))}" for gap in gaps.awaiting(scope)[:3]]


def _team_news(scope: Scope) -> list[str]:
    news = "; ".join(f"{what}: {', '.join(keys)}" for what, keys in team.take_news(scope).items())
    return (
        [f"Epitype: news in the team's rules ({context.as_line(clip(news, 300))})."] if news else []
    )


def _plugin_welcome(scope: Scope) -> list[str]:
    """A plugin's first session stands in for `install`, and says where the command is."""
    command, told = launch.plugin_command(), scope.home.path("plugin_commands.txt")
    if not command or command in (files.read_text_if_any(told) or "").splitlines():
        return []
    scope.governance.create()
    files.make_private_folder(scope.home.dir)
    files.append_line(told, command)
    return [f"Epitype is on. In your own terminal, its command is {launch.quote(command)}"]


def _shared_folder_notice(scope: Scope) -> list[str]:
    """The host's own recall mixes their notes too, so only the person can part them."""
    vaults.remember(scope)
    if not (others := vaults.sharing_by_chance(scope)):
        return []
    return [
        (
            f"Epitype: this project shares its memory folder with {clip(others[0], 150)}, "
            "so both see its native notes. Rename one of the two folders to part them."
        )
    ]


def _drafts_notice(scope: Scope) -> list[str]:
    vault, today = scope.project_vault, dates.day_of()
    marker = vault.state_path("drafts_notice")
    if not vault.exists or files.read_text_if_any(marker) == today:
        return []
    count = len(drafts.cards(vault))
    if not count:
        return []
    vault.prepare_state()
    files.write_atomic(marker, today.encode(), durable=False)
    return [
        (
            f"Epitype: {plural(count, 'possible rule')} waiting for review. "
            f"Run: {launch.command(scope.config, 'review')}"
        )
    ]
