"""Taking apart the text that hosts put around, or in place of, what the owner typed."""

from __future__ import annotations

from epitype import hosts

# What any harness around a host may send.
_OPENERS = tuple(
    f"<{tag}"
    for tag in """system_reminder system-message agent-message tool_result tool_use_error
    function_results heartbeat""".split()
)


def is_machine_message(text: str) -> bool:
    """By any host's marks, since hosts run each other's hooks and relay each other's output."""
    opening = text[:1000].lstrip("\ufeff \t\r\n").lower()
    return opening.startswith(_OPENERS) or any(
        opening.startswith(host.machine_openers) for host in hosts.every()
    )


def inside(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def without(text: str, *tags: str) -> str:
    """`text` less each `<tag>` block. What a block holds may include its own closing tag, so it
    runs to the last one before the next block. A tag in mid-line that never closes is just talk.
    """
    for tag in tags:
        kept, *blocks = text.split(f"<{tag}>")
        pieces = [kept]
        for block in blocks:
            _, closer, rest = block.rpartition(f"</{tag}>")
            if closer:
                pieces.append("\n" + rest)
            elif pieces[-1].rpartition("\n")[2].strip():
                pieces.append(f"<{tag}>{block}")
        text = "".join(pieces)
    return text.strip()


def with_command_apart(text: str) -> str:
    """`/name arguments` on two lines, so that the arguments read as a sentence of their own."""
    name, _, arguments = text.partition(" ")
    is_command = name.startswith("/") and "/" not in name[1:]
    return f"{name}\n{arguments}".strip() if is_command else text
