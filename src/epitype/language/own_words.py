"""Telling what a person wrote from what a machine sent, or the person pasted or quoted."""

from __future__ import annotations

from epitype.base.text import Span
from epitype.language import prose
from epitype.language.prose import BORROWED

_MACHINE_TAGS = tuple(
    """task-notification system-reminder system_reminder system-message cross-session-message
    hook_prompt command-name command-message command-args bash-input bash-stdout bash-stderr
    local-command- user-prompt-submit-hook teammate-message agent-message scheduled-task
    subagent_notification environment_context user_instructions user_shell_command turn_aborted
    tool_result tool_use_error function_results heartbeat""".split()
)
_MACHINE_OPENERS = (
    *("<" + tag for tag in _MACHINE_TAGS),
    "[system notification",
    "[scheduled task",
    "[request interrupted by user",
    "stop hook feedback:",
    "subagentstop hook feedback:",
    "caveat: the messages below were generated",
    "this session is being continued from a previous conversation",
    "another language model started to solve this problem",
    "base directory for this skill:",
    "# agents.md instructions for",
)
_LONGEST_NAME = 4  # words; a Chinese word is taken to be two characters


def is_machine_message(prompt: str) -> bool:
    return prompt[:1000].lstrip("\ufeff \t\r\n").lower().startswith(_MACHINE_OPENERS)


def own_words(prompt: str) -> str:
    """`prompt` without code fences, `>` quotes, pasted blocks and long quotations."""
    pieces, position = [], 0
    for start, end in _borrowed_spans(prompt):
        # A line break, so that the words on either side never read as one clause.
        pieces += [prompt[position:start], "\n"]
        position = end
    return "".join([*pieces, prompt[position:]]).strip()


def mask_borrowed(prompt: str) -> str:
    """`prompt` with what `own_words` drops replaced by `BORROWED`, and no offset moved.

    A paste or a fence becomes a line of its own; a quotation stays part of its sentence.
    """
    pieces, position = [], 0
    for start, end in _borrowed_spans(prompt):
        mask = BORROWED * (end - start)
        if prompt.startswith(("<", "```", "~~~"), start):
            mask = f"\n{mask[2:]}\n"
        pieces += [prompt[position:start], mask]
        position = end
    return "".join([*pieces, prompt[position:]])


def _borrowed_spans(prompt: str) -> list[Span]:
    spans: list[Span] = []
    for find in (_pasted_blocks, _fences, prose.block_quotes, _quotations):
        found = list(find(prompt))
        prompt = prose.mask(prompt, found)
        spans += found
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, last_end = merged.pop()
            end = max(end, last_end)
        merged.append((start, end))
    return merged


def _end_of(needle: str, text: str, position: int) -> int:
    """The offset past the next `needle`. What is left open runs to the end of the text."""
    found = text.find(needle, position)
    return len(text) if found < 0 else found + len(needle)


def _pasted_blocks(text: str) -> list[Span]:
    spans, end = [], 0
    while (start := text.find("<pasted_content", end)) >= 0:
        body = _end_of(">", text, start)
        # Only the tag with the same id closes the block, whatever the pasted text holds.
        closer = "</" + text[start + 1 : body]
        end = _end_of(closer, text, body)
        spans.append((start, end))
    return spans


def _fences(text: str) -> list[Span]:
    spans = [fence.span for fence in prose.fences(text)]
    inline = prose.inline_code(prose.mask(text, spans))
    return spans + [span for span in inline if text.startswith("```", span[0])]


def _quotations(text: str) -> list[Span]:
    spans = prose.quotations(text)
    return [(start, end) for start, end in spans if _is_passage(text[start + 1 : end - 1][:200])]


def _is_passage(quoted: str) -> bool:
    wide = 0 if quoted.isascii() else sum(char >= "\u3000" for char in quoted)
    return len(quoted.split()) > _LONGEST_NAME or wide > 2 * _LONGEST_NAME
