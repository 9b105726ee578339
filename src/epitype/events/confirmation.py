"""A request is shown at the end of a turn, and settled by the person's next message."""

from __future__ import annotations

import os
import time
from functools import partial

from epitype.authority import waiting
from epitype.authority.record import release
from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import clip, one_line
from epitype.events import confirmed, context, rule_news
from epitype.events.session import Session
from epitype.hosts.base import Answer, Event
from epitype.language import closing, consent, prose, terms
from epitype.language.phrases import Phrases, form_of
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

_ROOM = 8_500  # bytes of a notice. A longer one would be dropped, and a yes then given blind.
_JOINING = Phrases("and, or, also, too, then", "也 还 并 或 顺便")
_ASKING_FOR_IT = Phrases("| confirm |, you confirm |, to confirm |", "确认吗| |请确认|")
_UNNAMED_SECONDS = 3_600  # for which a request of no known session waits for a turn to end


def offer_waiver(book: Rulebook, event: Event, blocks: list[Json]) -> str:
    """The person may have called these blocks wrong: ask them. Returns what to tell the agent."""
    asker = waiting.Asker(event.host.name, event.session_id)
    keys = [key for key in dict.fromkeys(each["key"] for each in blocks) if key in book.decisions]
    for key in keys:
        paths = list(dict.fromkeys(each["rel"] for each in blocks if each["key"] == key))
        release.ask_to_waive(
            book.scope, asker, book.decisions[key], "1h", paths if all(paths) else []
        )
    return (
        f"The user may be calling the block by {', '.join(keys)} wrong. If so, end this turn by "
        "asking them to confirm a waiver of it, which Epitype shows them. Their yes applies it."
    )


def show(book: Rulebook, event: Event, session: Session, said: list[str]) -> list[str]:
    """What is `said` already, then the lines on what this turn changed and on what waits."""
    posted = {path: waiting.read(path) for path in waiting.paths(book.scope)}
    taken = {path: each for path, each in posted.items() if _is_ours(each, event, session)}
    for path in taken:
        session.later("clearing a request", partial(files.remove, path))
    # A card's write is noted before it happens. If the rule is still the same, it never did.
    news = [e for e in taken.values() if not (e["kind"] == waiting.DONE and _still_holds(book, e))]
    done = [each["key"] for each in news if each["kind"] == waiting.DONE]
    latest = {each["key"]: each for each in (*session.waiting, *news)}
    requests = [each for each in latest.values() if _still_holds(book, each)]
    lines = said + rule_news.lines(book, done)
    session.waiting = [
        {**each, "needs_key": _needs_key(each, requests, event.reply)} for each in requests
    ]
    if not requests:
        return lines
    lines = [clip(" ".join(lines), 2_000 if "".join(lines).isascii() else 400)] if lines else []
    return [*lines, _question(session.waiting, _ROOM - context.size_of("".join(lines)))]


def _is_ours(request: Json, event: Event, session: Session) -> bool:
    if request.get("host") != event.host.name:
        return False
    if not request["session_id"]:
        return bool(time.time() - request["at"] < _UNNAMED_SECONDS)
    # After /clear, Claude Code's memory tools go on giving the id of the session that has ended.
    return request["session_id"] == event.session_id or (
        0 < session.called_at <= request["at"] and not session.of(request["session_id"]).called_at
    )


def _still_holds(book: Rulebook, request: Json) -> bool:
    is_fresh = time.time() - request["at"] < waiting.KEEP_SECONDS
    basis = waiting.basis(_where_asked(book, request), request["key"])
    return bool(is_fresh and request.get("basis") == basis)


def _where_asked(book: Rulebook, request: Json) -> Rulebook:
    """An agent may ask from another worktree than its session's, which has its own branch."""
    checkout = request.get("checkout", "")
    if checkout == book.scope.project.checkout or not os.path.isdir(checkout):
        return book
    return Rulebook.load(Scope(book.scope.config, checkout))


def _needs_key(request: Json, requests: list[Json], reply: str) -> bool:
    """Whether a bare yes might answer something else, or a question that was never seen."""
    if not request["loosens"]:
        return False
    if not (request["shows_notices"] or terms.has_any(reply, [request["key"]])):
        return True
    names = [name for each in requests for name in (each["key"], each["key"].replace("-", " "))]
    text = prose.own_prose(reply.replace("```", "\0").replace("`", "").replace("\0", "```"))
    sentences = (text[start:end] for start, end in prose.sentences(text))
    others = [each for each in sentences if not _is_only_about(each, names)]
    return any(map(prose.is_question, others)) or closing.asks_owner("\n".join(others))


def _is_only_about(sentence: str, names: list[str]) -> bool:
    form = form_of(sentence)
    is_about = terms.has_any(sentence, names) or _ASKING_FOR_IT.occur_in(form)
    return is_about and not (prose.is_question(sentence) and _JOINING.occur_in(form))


def _question(requests: list[Json], room: int) -> str:
    lines = [one_line(line) for each in requests for line in each["shown"]]
    length = max(map(len, lines))
    while length > 20 and context.size_of("\n".join(clip(each, length) for each in lines)) > room:
        length = length * 9 // 10
    needs_keys = any(each["needs_key"] for each in requests)
    answer = " ".join(["yes", *(each["key"] for each in requests if needs_keys)])
    gap = "\n" if lines[1:] else " "
    return gap.join(
        [
            "Waiting for your word:",
            *(clip(line, length) for line in lines),
            f'Reply "{answer}" to confirm. Any other message leaves things as they are.',
        ]
    )


def settle(scope: Scope, event: Event, session: Session) -> Answer:
    """The person's first message after the showing ends every request, one way or the other."""
    requests, session.waiting = session.waiting, []
    named = consent.named_in_yes(event.words, [each["key"] for each in requests])
    if named is None:
        keys = ", ".join(each["key"] for each in requests)
        return Answer(
            f"Epitype: that is no plain yes, so the request about {keys} has ended unapplied."
        )
    origin = f"{event.host.name}/{event.session_id}/B{event.offset}"
    book, said = Rulebook.load(scope), []
    for request in requests:
        key = request["key"]
        if key not in named and (named or request["needs_key"]):
            said.append(f'{key} stays as it is: that took "yes {key}". The agent can ask again.')
        elif not _still_holds(book, request):
            said.append(
                f"{key} stays as it is: the request is out of date. The agent can ask again."
            )
        else:
            try:
                there = _where_asked(book, request).scope
                said += confirmed.carry_out(there, request, event.words.strip(), origin)
            except (EpitypeError, OSError) as error:
                said.append(f"The change to {key} failed: {error}")
    text = context.as_line(clip(" ".join(said), 3_000 if "".join(said).isascii() else 550))
    return Answer(f"Epitype, on the user's yes: {text}", notice=f"Epitype: {text}")
