"""Pages as the hooks see them: what the agent has read, and who may change them."""

from __future__ import annotations

from epitype.base import files
from epitype.base.jsonio import text_at
from epitype.base.text import checksum, clip, clip_bytes
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.hosts.base import Event
from epitype.pages import paths
from epitype.vault.card import MAX_CARD_BYTES, Card
from epitype.vault.vaults import Scope, Vault

_CHANGING_TOOLS = ("memory_inscribe", "memory_revise", "memory_extend", "memory_forget")
_NOT_FOR_SUBAGENTS = f"Epitype refused this: {paths.SUBAGENT_RULE}"
_INJECTED_BYTES = 1_200
_LISTED_PAGES = 25
_GONE = -1


def state_of(vault: Vault, page: str) -> int:
    text = files.read_text_if_any(vault.path + page, MAX_CARD_BYTES)
    return _GONE if text is None else checksum(text)


def inject(vault: Vault, session: Session, out: Context) -> None:
    for page in paths.SINGLE_PAGES:
        card = Card.read_if_any(vault.path, page[1:])
        if card and _add_page(out, f"Page {page}:", card):
            session.pages[page] = checksum(card.text)


def _add_page(out: Context, heading: str, card: Card) -> bool:
    body = card.body.strip() or card.description
    shown = clip_bytes(body, _INJECTED_BYTES)
    rest = [] if shown == body else ["(The page goes on; read it with memory_recall.)"]
    return bool(body) and out.add(heading, *shown.splitlines(), *rest)


def add_listing(vault: Vault, out: Context) -> None:
    pages = [page for page in paths.existing(vault.path) if page not in paths.SINGLE_PAGES]
    for page in pages[:_LISTED_PAGES]:
        if card := Card.read_if_any(vault.path, page[1:]):
            out.add(f"Page {page}: {clip(card.summary, 100)}")
    out.omitted += len(pages[_LISTED_PAGES:])


def report_changes(vault: Vault, session: Session, out: Context) -> None:
    for page, seen in session.pages.items():
        state = state_of(vault, page)
        if seen is None or seen == state or _report(vault, page, out):
            session.pages[page] = state


def _report(vault: Vault, page: str, out: Context) -> bool:
    card = Card.read_if_any(vault.path, page[1:])
    if card is None:
        return out.add(f"Page {page} was removed outside this conversation.")
    changed = f"Page {page} changed outside this conversation."
    if page in paths.SINGLE_PAGES and _add_page(out, f"{changed} It now reads:", card):
        return True
    return out.add(f"{changed} Read it again with memory_recall before relying on it.")


def at_tool_call(event: Event, session: Session) -> str:
    changes = event.tool.endswith(_CHANGING_TOOLS)
    if changes and event.agent_id:
        return _NOT_FOR_SUBAGENTS
    if page := paths.normal(text_at(event.tool_input, "path")):
        session.pages[page] = None
    return ""


def at_file_write(scope: Scope, path: str, event: Event, session: Session) -> str:
    page = paths.normal(scope.governance.relative(path) or "")
    if page and event.agent_id:
        return _NOT_FOR_SUBAGENTS
    if page:
        session.pages[page] = None
    return ""
