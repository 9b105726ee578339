"""What `adopt` offers, taking it up, and noticing when a rule's source has changed since."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace

from epitype.adopt import instructions, proposals, trial
from epitype.adopt.known import Known
from epitype.adopt.proposals import SOURCE_CHECKSUMS, SOURCE_FILE, Proposal
from epitype.adopt.trial import Trial
from epitype.authority import attribution, changes, quotes, waiting
from epitype.authority.attribution import Unattributed
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.authority.record.take_back import take_back
from epitype.authority.waiting import Asker
from epitype.base import dates, files
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import clip, plural
from epitype.rules import schema, team
from epitype.rules.model import Decision, Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault import moved
from epitype.vault.card import Card
from epitype.vault.moved import Stranded
from epitype.vault.vaults import Scope

_QUOTE_SECONDS = 3600  # older words were not about what is on offer now


@dataclass(frozen=True)
class TeamRules:
    rules: list[Rule]


Choice = Trial | TeamRules | Stranded


@dataclass
class Offer:
    files: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    found: int = 0  # sentences that read as rules, checkable or not
    settled: int = 0  # proposals that are in force already, or were retired or declined
    unread: list[tuple[str, str]] = field(default_factory=list)  # each one's source and words
    read: list[Proposal] = field(default_factory=list)  # by the reader, fresh or not
    safe: list[Choice] = field(default_factory=list)
    doubtful: list[Choice] = field(default_factory=list)

    @property
    def choices(self) -> list[Choice]:
        return self.safe + self.doubtful


@dataclass
class Adopted:
    scope: Scope  # as it is afterwards
    recorded: list[Rule] = field(default_factory=list)
    team: list[Rule] = field(default_factory=list)
    taken_back: dict[str, int] = field(default_factory=dict)  # cards, by the project's old root
    notes: list[str] = field(default_factory=list)


def offer(scope: Scope) -> Offer:
    """This changes nothing."""
    found = untried(scope)
    choices = found.choices
    found.safe = [each for each in found.safe if not isinstance(each, Trial)]
    found.doubtful = [each for each in found.doubtful if not isinstance(each, Trial)]
    for tried in trial.on_history(scope, [each for each in choices if isinstance(each, Trial)]):
        (found.doubtful if tried.doubt else found.safe).append(tried)
    return found


def untried(scope: Scope) -> Offer:
    """Quick: the offer before its trial on history, which may yet put a safe rule in doubt."""
    found = Offer()
    for left in moved.stranded(scope):
        (found.safe if left.is_certain else found.doubtful).append(left)
    if waiting := team.waiting(scope):
        found.safe.append(TeamRules(waiting))
    known, fresh = Known(scope), []
    by_agents = proposals.from_agents(scope)
    found.read = list(_read_files(scope, found))
    standing = (each for each in found.read if not proposals.is_withdrawn(scope, each.digest))
    candidates = [*by_agents, *standing]
    taken = known.sources.union(*(each.lines for each in by_agents))
    found.unread = [each for each in found.unread if each[0] not in taken]
    found.settled = len({each.digest for each in candidates if not known.news_in(each)})
    for candidate in sorted(candidates, key=lambda each: bool(each.condition)):
        if news := known.news_in(candidate):
            fresh.append(news)
            known.add(news)
    for proposal in fresh:
        try:
            tried = trial.on_paper(scope, proposal)
        except EpitypeError as error:
            found.problems.append(f"The proposal from {proposal.source} was left out. {error}")
        else:
            (found.doubtful if tried.doubt else found.safe).append(tried)
    return found


def _read_files(scope: Scope, found: Offer) -> Iterator[Proposal]:
    written = instructions.read_all(scope)
    found.problems += written.problems
    for document in written.documents:
        if not document.text.strip():
            found.empty.append(document.name)
            continue
        reading = proposals.read(document)
        found.files.append(document.name)
        found.found += reading.count
        found.unread += [(f"{document.name}:{each.first}", each.text) for each in reading.unread]
        yield from reading.proposals


def carry_out(
    scope: Scope, picked: list[Choice], declined: list[Choice], quote: str, asker: Asker | None
) -> Adopted:
    """`asker` is None for the owner. If this is cut short, doing it again finishes it."""
    done, origin = Adopted(scope), ""
    if asker and picked:
        origin = _vouch(scope, asker, picked, quote)
        picked = _seen_by_owner(done, asker, picked, quote)
    for choice in picked:
        if isinstance(choice, Stranded):
            done.taken_back[choice.root] = take_back(scope, choice)
        elif isinstance(choice, TeamRules):
            done.team = team.switch_on(scope)
    done.scope = scope = Scope(scope.config, scope.project.start)
    known = Known(scope)  # a vault that came back may hold some of them
    for tried in (each for each in picked if isinstance(each, Trial)):
        if news := known.news_in(tried.proposal):
            asked = replace(
                news.asked, warn=bool(tried.doubt), quote=quote if asker else "", origin=origin
            )
            done.recorded.append(decision.record(scope, asked).rule)
            if asker:
                waiting.tell(scope, asker, done.recorded[-1].key)
        proposals.forget(tried.proposal)
    for choice in declined:
        if isinstance(choice, Trial):
            proposals.decline(scope, choice.proposal)
        elif isinstance(choice, Stranded):
            moved.disown(scope, choice)
    return done


def _vouch(scope: Scope, asker: Asker, picked: list[Choice], quote: str) -> str:
    since = time.time() - _QUOTE_SECONDS
    try:
        return attribution.vouch_for_request(scope, quote, quotes.adopts, since).origin
    except Unattributed as error:
        raise Unattributed(
            f"Nothing was adopted: only the owner can accept rules, and {error}. "
            + ask(scope, asker, picked)
        ) from None


def _seen_by_owner(done: Adopted, asker: Asker, picked: list[Choice], quote: str) -> list[Choice]:
    """Words that came before an agent's proposals cannot accept them."""
    drafts = [(each, each.proposal.draft) for each in picked if isinstance(each, Trial)]
    made = [dates.parse_or_none(card.get("captured_at")) or 0.0 for _, card in drafts if card]
    try:
        if made:  # the stamp is in whole seconds
            attribution.vouch_for_request(done.scope, quote, quotes.adopts, max(made) + 1)
    except Unattributed:
        held: list[Choice] = [each for each, card in drafts if card]
        done.notes.append(
            f"Left {plural(len(held), 'proposal')} of the agent's for the owner, who spoke before "
            f"seeing them. {ask(done.scope, asker, held)}"
        )
        return [each for each in picked if each not in held]
    return picked


def ask(scope: Scope, asker: Asker, picked: list[Choice]) -> str:
    """Keep these for the owner's yes, in place of earlier ones. Returns what to tell the agent."""
    shown: list[str] = []
    arguments: Json = {"rules": [], "team": [], "moved": []}
    for choice in picked:
        if isinstance(choice, Stranded):
            shown.append(f"Take back the memory folder of {choice.root}.")
            arguments["moved"].append(choice.root)
            continue
        if isinstance(choice, TeamRules):
            arguments["team"] = [rule.digest for rule in choice.rules]
            shown += (_shown(r, r.warns, schema.in_words(r), r.text) for r in choice.rules)
            continue
        proposal, warns = choice.proposal, bool(choice.doubt)
        draft, asked = proposal.draft, asdict(replace(proposal.asked, warn=warns))
        arguments["rules"].append(
            {"asked": asked, "draft": draft.path if draft else "", "digest": proposal.digest}
        )
        shown.append(_shown(choice.rule, warns, choice.stops, clip(proposal.words, 300)))
    how = waiting.ask(scope, asker, waiting.ADOPT, "adopt", shown, arguments, loosens=False)
    return how + changes.by_hand(scope, "adopt")


def _shown(rule: Rule, warns: bool, stops: list[str], words: str) -> str:
    verb = "warns about" if warns else "stops"
    return f'Adopt {rule.key}, which {verb} {"; ".join(stops) or "nothing"}: "{words}"'


def take_back_request(scope: Scope) -> None:
    """Nothing is left of what `ask` kept."""
    for path in waiting.paths(scope):
        if waiting.read(path).get("kind") == waiting.ADOPT:
            files.remove(path)


def confirmed(scope: Scope, arguments: Json, quote: str, origin: str) -> Adopted:
    """Take up just what `ask` showed. It runs in a hook, so nothing is tried again."""
    left = moved.stranded(scope) if arguments["moved"] else []
    picked: list[Choice] = [each for each in left if each.root in arguments["moved"]]
    if arguments["team"] and arguments["team"] == [rule.digest for rule in team.waiting(scope)]:
        picked.append(TeamRules([]))
    done = carry_out(scope, picked, [], "", None)
    if arguments["team"] and team.waiting(done.scope):
        done.notes.append("The team's rules changed after they were shown, so they still wait.")
    known = Known(done.scope)
    for each in arguments["rules"]:
        asked = replace(Request(**each["asked"]), quote=quote, origin=origin)
        if each["draft"] and not os.path.exists(each["draft"]):
            continue  # adopted, declined or withdrawn meanwhile
        if news := known.news_in(Proposal(asked, digest=each.get("digest", ""))):
            done.recorded.append(decision.record(done.scope, news.asked).rule)
        if each["draft"]:
            files.remove(each["draft"])
    return done


def drifted(book: Rulebook) -> Iterator[tuple[Decision, str]]:
    """Each adopted rule whose source line is no longer as it was, and the source's name."""
    present: dict[str, set[str]] = {}
    for rule in book.decisions.values():
        card = Card.read_if_any(rule.vault, rule.rel)
        if card and (name := card.get(SOURCE_FILE)):
            if name not in present:
                present[name] = set()
                with suppress(EpitypeError):
                    present[name] = set(instructions.read(book.scope, name).checksums())
            if not present[name].issuperset(card.items(SOURCE_CHECKSUMS)):
                yield rule, name
