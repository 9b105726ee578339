"""The one secret scanner. It runs inside hooks, so it takes linear time and needs no `re`."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.base.text import clip, lower

Finding = tuple[int, int, str]

REDACTED = "[redacted]"

_DIGITS = "0123456789"
_HEX = _DIGITS + "abcdefABCDEF"
_ALNUM = _DIGITS + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TOKEN = _ALNUM + "_-"
_BASE64 = _TOKEN + "+/="
_VALUE = _BASE64 + "!#$%&*.:?@^~|\\"
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "「": "」"}
_REACH = 200  # how far from its label a value can lie

# Kind, prefixes, and the least number of characters after the prefix.
_VENDOR_FORMATS = (
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20),
    ("GitLab token", "glpat- glrt- gldt-", 20),
    ("AWS access key", "AKIA ASIA akia", 16),
    ("Google credential", "AIza ya29. GOCSPX-", 24),
    ("Slack token", "xoxa- xoxb- xoxp- xoxr- xoxs- xapp-", 10),
    ("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 16),
    ("registry token", "npm_ pypi- hf_ dckr_pat_", 27),
    ("API key", "sk- SG. gsk_ xai- pplx- shpat_ shpss_ dop_v1_ hvs. lin_api_ sbp_ glsa_", 20),
    ("webhook", "hooks.slack.com/services/ discord.com/api/webhooks/", 20),
    ("private key", "AGE-SECRET-KEY-", 40),
)
_PASSWORD_LABELS = "password passwd passphrase passcode pwd _pass 密碼 密码 口令".split()
_KEY_LABELS = """secret token apikey api_key api-key access_key accesskey access-key private_key
    privatekey accountkey signing_key encryption_key master_key license_key credential
    金鑰 密鑰 密钥 秘钥 權杖 令牌""".split()
_SPOKEN_LABELS = "key pass pw pin login creds otp 帳密 账密 驗證碼 验证码".split()
_VERBS = ("key", "pass", "pin")  # when one of these follows:
_OBJECTS = tuple(f" {word} " for word in "the a an it them this that these those".split())
_PLACEHOLDER_PARTS = """xxx *** ... your example placeholder changeme change_me change-me redacted
    dummy sample replace _here -here process.env environ ${ {{""".split()
_PLACEHOLDERS = frozenset(
    """password passwd pass pwd secret token key string str none null nil true false test todo
    postgres root admin guest user mysql""".split()
)
_LINKS = frozenset("is was : = 是 為 为 ： 改成 改為 改为 設成 设成".split())
# What a sentence says about a password without giving it away.
_PREDICATES = frozenset(
    """wrong right correct incorrect invalid valid empty blank null optional mandatory weak strong
    short long fine good okay same different secret sensitive private public visible hidden unknown
    there here gone sent shown reset unset stale plaintext broken safe secure insecure temporary
    random never always unique""".split()
)
_ALGORITHMS = tuple(
    "sha argon pbkdf oauth base aes rsa hs2 hs5 rs2 es2 ed25 utf int uint x509 auth0 fido".split()
)
_UNITS = frozenset("ms s sec secs m min mins h hr hrs d day days bit bits char chars px k".split())


def find_secret(text: str) -> str | None:
    """The kind of credential that `text` almost surely holds, if any."""
    return next((kind for _, _, kind in _certain(text)), None)


def secrets_in(text: str) -> list[tuple[str, str]]:
    """Each credential that `find_secret` would name, and its kind."""
    return [(text[start:end], kind) for start, end, kind in _certain(text)]


def may_hold_secret(text: str) -> bool:
    """True also for a password given in a sentence and for any long random string."""
    return any(_certain(text)) or any(_suspected(text))


def excerpt(text: str, limit: int) -> str:
    """One redacted line. It is cut afterwards, since half a key would not be recognised."""
    return clip(redact(text[:4000]), limit)


def redact(text: str, suspected: bool = True) -> str:
    """`text` without what `may_hold_secret` objects to. A path needs `suspected` off."""
    pieces, position = [], 0
    for start, end, _ in sorted([*_certain(text), *(_suspected(text) if suspected else ())]):
        if start >= position:
            pieces += [text[position:start], REDACTED]
        position = max(position, end)
    return "".join([*pieces, text[position:]])


def _certain(text: str) -> Iterator[Finding]:
    lowered = lower(text)
    yield from _private_keys(text)
    yield from _vendor_tokens(text)
    yield from _web_tokens(text)
    yield from _url_passwords(text)
    yield from _authorization_headers(text, lowered)
    for label, start, end in _assignments(text, lowered):
        is_password = label in _PASSWORD_LABELS
        if _looks_real(text[start:end], 6 if is_password else 10):
            yield start, end, "password" if is_password else "API key"


def _suspected(text: str) -> Iterator[Finding]:
    lowered = lower(text)
    for label, start, end in _assignments(text, lowered):
        is_literal = text[start - 1] in _QUOTES or text[start - 1] == "="
        if label in _PASSWORD_LABELS and is_literal and not _is_placeholder(text[start:end]):
            yield start, end, "password"
    for label in _PASSWORD_LABELS + _KEY_LABELS + _SPOKEN_LABELS:
        yield from _spoken_values(text, lowered, label)
    yield from _random_strings(text)


def _ends_of(mark: str, text: str) -> Iterator[int]:
    position = text.find(mark)
    while position >= 0:
        position += len(mark)
        yield position
        position = text.find(mark, position)


def _end_of_run(text: str, position: int, alphabet: str) -> int:
    while chunk := text[position : position + 64]:
        rest = chunk.lstrip(alphabet)
        position += len(chunk) - len(rest)
        if rest:
            break
    return position


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not any(char in _TOKEN for char in text[max(start - 1, 0) : start] + text[end : end + 1])


def _runs_after(prefix: str, text: str, alphabet: str) -> Iterator[tuple[int, int]]:
    """Each word that opens with `prefix`, as far as `alphabet` carries it."""
    end = 0
    for body in _ends_of(prefix, text):
        start = body - len(prefix)
        if start >= end and (start == 0 or text[start - 1] not in _ALNUM):
            end = _end_of_run(text, body, alphabet)
            yield start, end


def _private_keys(text: str) -> Iterator[Finding]:
    end = 0
    for position in _ends_of("-----BEGIN ", text):
        if position > end and "PRIVATE KEY" in text[position : position + 40]:
            footer = text.find("-----END ", position)
            end = len(text) if footer < 0 else _end_of_run(text, footer, _ALNUM[36:] + " -")
            yield position - len("-----BEGIN "), end, "private key"


def _vendor_tokens(text: str) -> Iterator[Finding]:
    for kind, prefixes, least in _VENDOR_FORMATS:
        for prefix in prefixes.split():
            alphabet = _TOKEN + (prefix[-1] if prefix[-1] in "./" else "")
            for start, end in _runs_after(prefix, text, alphabet):
                body = text[start + len(prefix) : end]
                if len(body) >= least and _is_opaque(body):
                    yield start, end, kind


def _is_opaque(body: str) -> bool:
    """False for words strung together, as in `npm_config_user_agent` or `sk-your-key-here`."""
    pieces = body.replace("_", "-").replace(".", "-").replace("/", "-").split("-")
    return any(len(piece) >= (16 if piece.isalpha() else 8) for piece in pieces) or _is_random(body)


def _web_tokens(text: str) -> Iterator[Finding]:
    for start, end in _runs_after("eyJ", text, _TOKEN + "."):
        token = text[start:end].rstrip(".")
        if token.count(".") >= 2 and len(token) >= 30 and "..." not in token:
            yield start, start + len(token), "JWT"


def _url_passwords(text: str) -> Iterator[Finding]:
    for position in _ends_of("://", text):
        window = text[position : position + _REACH]
        authority = window.partition("/")[0].partition(" ")[0].partition("\n")[0]
        user, _, password = authority.rpartition("@")[0].partition(":")
        if password and not password.strip(_VALUE) and not _is_placeholder(password):
            start = position + len(user) + 1
            yield start, start + len(password), "password in a URL"


def _authorization_headers(text: str, lowered: str) -> Iterator[Finding]:
    for scheme in ("bearer ", "authorization: basic ", "authorization: token "):
        for start in _ends_of(scheme, lowered):
            end = _end_of_run(text, start, _BASE64 + ".~")
            if _looks_real(text[start:end], 12) or (end - start >= 12 and text[end - 1] == "="):
                yield start, end, "authorization header"


def _assignments(text: str, lowered: str) -> Iterator[tuple[str, int, int]]:
    """The label and the span of the value in each `label = value` or `"label": "value"`."""
    for label in _PASSWORD_LABELS + _KEY_LABELS:
        end = 0
        for position in _ends_of(label, lowered):
            window = lowered[position : position + _REACH]
            rest = window.removeprefix("_key").removeprefix("key").removeprefix("_base")
            rest = rest.lstrip("\\\"'] \t")
            if position > end and rest.startswith(("=", ":", "：")) and not rest.startswith("=="):
                start = position + len(window) - len(rest.lstrip("=:：> \t\\"))
                start, end = _value_at(text, start)
                if end > start and not text.startswith(("(", "["), end):
                    yield label, start, end


def _value_at(text: str, start: int) -> tuple[int, int]:
    closer = _QUOTES.get(text[start : start + 1])
    if closer is None:
        return start, _end_of_run(text, start, _VALUE)
    end = text.find(closer, start + 1, start + _REACH)
    return start + 1, end if end >= 0 else _end_of_run(text, start + 1, _VALUE)


def _is_placeholder(value: str) -> bool:
    lowered = value.lower()
    return (
        lowered in _PLACEHOLDERS
        or value.startswith(("$", "<", "{", "%", "[", "/", "./", "~/", "http", "op://", "arn:"))
        or any(part in lowered for part in _PLACEHOLDER_PARTS)
    )


def _looks_real(value: str, least: int) -> bool:
    if len(value) < least or " " in value or not value.isascii() or _is_placeholder(value):
        return False
    if len(value) >= 16 and _is_random(value):
        return True
    words = value.rstrip(".:?!").replace("_", ".").replace("-", ".").replace(":", ".").split(".")
    is_name = "_" in value or "." in value.rstrip(".")
    if is_name and all(word.rstrip(_DIGITS).isalpha() for word in words if word):
        return False
    return not "".join(words).isalpha() and not _is_technical(value)


def _is_technical(word: str) -> bool:
    """True for `sha256`, `argon2id`, `15min` and dates."""
    lowered = word.lower()
    if lowered.startswith(_ALGORITHMS) and len(word) <= 13:
        return True
    rest = lowered.lstrip(_DIGITS + "-.:/v")
    return rest in _UNITS or not (rest or word.isdigit())


def _spoken_values(text: str, lowered: str, label: str) -> Iterator[Finding]:
    """Values in the rest of each sentence that names a credential by `label`."""
    is_password = label in _PASSWORD_LABELS or label == "pw"
    takes_digits = label not in ("key", "login", "token", "pass")
    reached = 0
    for position in _ends_of(label, lowered):
        is_part = label in _SPOKEN_LABELS and not _stands_alone(
            text, position - len(label), position
        )
        is_verb = label in _VERBS and lowered.startswith(_OBJECTS, position)
        if is_part or is_verb or position < reached:
            continue
        # The next mention takes over, so that no stretch of text is read twice.
        limit = position + lowered[position : position + 60].find(label) % 61
        for start, end, is_linked in _words_between(text, position, limit + 1):
            word, reached = text[start:end], end
            is_bare = is_linked and is_password and _is_bare_password(word, text[end : end + 2])
            if text.endswith(("pin", "Pin"), 0, position) and not is_linked:
                continue  # "pin checkout to 8f4b7f8" gives a version; "the pin is 4821", a PIN
            if is_bare or _is_spoken_secret(word, is_linked and takes_digits):
                yield start, end, "password"


def _words_between(text: str, position: int, limit: int) -> Iterator[tuple[int, int, bool]]:
    """The span of each word up to the sentence's end, and whether "is" or the like precedes it."""
    position += _end_of_run(text[position:limit], 0, _ALNUM + "_")  # the rest of the label's word
    is_linked = False
    while position < min(limit, len(text)):
        start, position = position, max(_end_of_run(text, position, _VALUE), position + 1)
        piece = text[start:position]
        word = piece.lstrip(":=").rstrip(".:?")
        if word and word[0] in _VALUE:
            opening = start + piece.index(word)
            yield opening, opening + len(word), is_linked
        if piece.endswith((".", "?", "。", "？")) or (piece == "\n" and not is_linked):
            return
        if piece.strip(" \n\"'`“「"):
            is_linked = piece in _LINKS or text[start - 1 : position] in _LINKS


def _is_spoken_secret(word: str, may_be_digits: bool) -> bool:
    if word.isdigit():
        return may_be_digits and len(word) >= 4
    return "/" not in word and _looks_real(word, 6)


def _is_bare_password(word: str, following: str) -> bool:
    """True for the last word of "the password is swordfish", but not of "... is hashed"."""
    if len(word) < 4 or word.lower() in _PREDICATES or word.endswith(("ed", "ing", "ly", "ive")):
        return False
    return not following.lstrip(" ")[:1].isalnum() and not _is_placeholder(word)


def _random_strings(text: str) -> Iterator[Finding]:
    # Blanking all that cannot be part of a key, one byte for each character, keeps the offsets.
    table = bytes(code if chr(code) in _TOKEN + "+/" else 32 for code in range(256))
    runs = text.encode("ascii", "replace").translate(table).decode()
    position = 0
    for run in runs.split():
        if len(run) >= 20:
            start = runs.index(run, position)
            position = start + len(run)
            is_hex_key = len(run) in (32, 48) and not run.strip(_HEX)
            if is_hex_key or _is_random(run, least=20):
                yield start, position, "random string"


def _is_random(run: str, least: int = 12) -> bool:
    """True if digits, capitals and small letters alternate as they never do in names."""
    for separator in "/_=+.":
        run = run.replace(separator, "-")
    # Hexadecimal pieces are hashes and UUIDs.
    letters = "".join(piece for piece in run[:_REACH].split("-") if piece.strip(_HEX))
    if not letters.islower() and _share_in_words(letters) > 0.5:
        return False
    switches = sum(
        left.isdigit() != right.isdigit() or (left.islower() and right.isupper())
        for left, right in zip(letters, letters[1:], strict=False)  # noqa: RUF007
    )
    return len(letters) >= least and switches >= len(letters) * (0.3 if letters.isalpha() else 0.25)


def _share_in_words(letters: str) -> float:
    """How much of `letters` lies in runs of three or more small letters."""
    runs = "".join(char if char.islower() else " " for char in letters).split()
    return sum(len(run) for run in runs if len(run) >= 3) / max(len(letters), 1)
