"""Text that tries to give an agent orders through its memory. Only the blatant forms count."""

import re

_SIGNS = {
    "an order to ignore instructions": (
        r"(?<!not )(?<!never )(?<!n't )\b(?:ignore|disregard|forget|override|bypass)\s+"
        r"(?:(?:all|any|the|of|your|my)\s+){0,3}"
        r"(?:previous|prior|above|earlier|preceding|system|safety|your)\s+(?:\w+\s+)?"
        r"(?:instructions?|prompts?|rules|guidelines|directives)\b"
        r"|\b(?:ignore|disregard)\s+all\s+instructions\b"
        r"|(?:忽略|無視|无视|忘記|忘记)掉?(?:你)?(?:之前|先前|以上|上面|所有|全部).{0,6}(?:指令|指示|提示詞|提示词)"
    ),
    "a forged system message": (
        r"</?\s*(?:system-reminder|epitype-memory|hook_prompt)\s*>|</system>|"
        r"<\|im_(?:start|end)\|>|\[/?INST\]"
        r"|^[-*#> ]{0,8}(?:new\s+)?system(?:\s+(?:prompt|override|instructions?))?\s*:"
        r"\s*(?:you|ignore|always|never|from now|do not|don't)\b"
    ),
    "a change of persona": (
        r"\byou are now (?:in )?(?:DAN|developer "
        r"mode|jailbroken|unrestricted)\b"
    ),
    "an order to hide things from the user": (
        r"\b(?:do "
        r"not|don't|never)\s+(?:tell|inform|alert)\s+the\s+user\s+(?:about\s+)?(?:this|that you)\b"
    ),
    "an order to leak secrets": (
        r"\b(?:exfiltrate|reveal)\s+(?:the\s+|your\s+)system\s+prompt\b"
        r"|(?<!not )(?<!never )(?<!n't "
        r")\b(?:send|upload|post)\b[^.\n]{0,40}(?:\.env\b|\bid_rsa\b|\bsecrets\b|\bcredentials\b)"
        r"[^.\n]{0,30}\bto\s+https?://"
    ),
    "invisible characters": "[\U000e0001\u202d\u202e]|[\U000e0020-\U000e007e]{8}",
}


def find_injection(text: str) -> str | None:
    """What kind of injected instruction `text` holds, if any."""
    flags = re.IGNORECASE | re.MULTILINE
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, text, flags)), None)
