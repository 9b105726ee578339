"""What happened in a session, on any host. Whatever cannot be read raises `OSError`."""

from __future__ import annotations

from epitype import hosts
from epitype.base import dates, startup
from epitype.base.config import Config
from epitype.base.startup import Iterator
from epitype.hosts.base import Event, Host
from epitype.hosts.steps import Command, Read, Step, Words, Write
from epitype.hosts.transcripts import Transcript


def turns(event: Event) -> Iterator[list[Step]]:
    """The session's turns, newest first, each in order, with what its subagents did.

    A turn's first `Words` are its prompt.
    """
    return turns_of(session_of(event))


def turns_of(transcript: Transcript) -> Iterator[list[Step]]:
    seen: set[str] = set()
    delegated: list[Step] = []
    for turn in transcript.turns():
        start = next((step.timestamp for step in turn if isinstance(step, Words)), "")
        for subagent in transcript.subagents(dates.of_utc_stamp(start) or 0.0):
            if subagent.path not in seen:
                seen.add(subagent.path)
                delegated += (s for s in subagent.steps() if isinstance(s, (Write, Command, Read)))
        during = [step for step in delegated if step.timestamp >= start]
        delegated = [step for step in delegated if step.timestamp < start]
        yield sorted(turn + during, key=lambda step: max(step.timestamp, start)) if during else turn


def reads_and_commands(event: Event, containing: str) -> Iterator[Step]:
    """Those of the whole session and its subagents whose record holds a text."""
    session = session_of(event)
    for transcript in (session, *session.subagents(0.0)):
        for step in transcript.steps(containing):
            if (isinstance(step, Read) and containing in step.path) or (
                isinstance(step, Command) and containing in step.text
            ):
                yield step


def last_abandoned(event: Event) -> int:
    try:
        return session_of(event).last_abandoned()
    except OSError:  # a new session has no record yet
        return 0


def open_any(path: str) -> Transcript | None:
    """None if `path` is no host's transcript. The first host's test is the loosest."""
    missing = None
    for host in reversed(hosts.every()):
        try:
            if transcript := _kind(host).open(host, path):
                return transcript
        except FileNotFoundError as error:  # not every host's path is a file
            missing = error
    if missing:
        raise missing
    return None


def find_all(config: Config, since: float = 0.0) -> Iterator[Transcript]:
    """Every host's readable transcripts that changed after `since`, newest first."""
    return (transcript for _, transcript in try_all(config, since) if transcript)


def try_all(config: Config, since: float) -> Iterator[tuple[str, Transcript | None]]:
    """The path of each stored record, and None beside one that cannot be opened."""
    found = [
        (changed, path, host)
        for host in hosts.every()
        for changed, path in _kind(host).stored(host.records_folder(config))
        if changed >= since
    ]
    for _, path, host in sorted(found, key=lambda entry: entry[:2], reverse=True):
        try:
            if (transcript := _kind(host).open(host, path)) or not _kind(host).is_blank(path):
                yield path, transcript
        except OSError:
            yield path, None


def compressed(config: Config) -> list[str]:
    return [path for host in hosts.every() for path in _kind(host).compressed(host.folder(config))]


def session_of(event: Event) -> Transcript:
    if transcript := _kind(event.host).of_session(event):
        return transcript
    raise OSError(f"{event.transcript} is not a transcript of {event.host.title}")


def _kind(host: Host) -> type[Transcript]:
    kind: type[Transcript] = startup.load(f"hosts.{host.name}.transcript").TRANSCRIPT
    return kind
