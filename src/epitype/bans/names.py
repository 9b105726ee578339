"""What kind of name a ban holds, and which other names it covers."""

from __future__ import annotations

from epitype.base.text import lower
from epitype.language import patterns
from epitype.language.ordinary import is_ordinary
from epitype.language.terms import Term

WORD, DISTINCTIVE, CALL, REGEX = "ordinary word", "distinctive name", "call", "regex"

_JS = """any var let const enum namespace class interface unknown never object null undefined void
    delete with switch throw try else debugger default async await new this as"""
_C = "float double goto class enum null static new switch throw try else void const"
# The keywords and built-in types that people ban, by `Syntax.name`.
_KEYWORDS = {
    "js": _JS,
    "html": _JS,
    "py": "float Float Any global nonlocal lambda assert class object del try else async await",
    "go": "any var goto go defer interface switch else const fallthrough unsafe",
    "rs": "unsafe static mut dyn async await as enum let else const loop assert",
    "c": f"{_C} auto delete union volatile Float assert",
    "cs": f"{_C} var dynamic unsafe object async await lock interface",
    "java": f"{_C} var dynamic synchronized interface assert Float Double",
    "kt": "var lateinit Any Float Double null class object enum interface throw try else",
    "swift": "var let Any Float Double class enum unowned static try else",
    "php": f"{_C} var global mixed print die exit",
    "rb": "puts print eval unless rescue class else for",
    "ex": "Float",
    "sql": "float double real cascade trigger enum serial truncate",
    "sh": "eval exec let",
}
_ANY_KEYWORD = frozenset(" ".join(_KEYWORDS.values()).lower().split()) - {"go"}
# Functions that need no import. A method of the same name is something else.
BUILT_INS = frozenset("eval exec print puts exit".split())
# As everyday in code as a dictionary's words are in prose.
_JARGON = frozenset(
    """debug config init util utils auth env stub timeout plugin callback middleware url http json
    glob regex""".split()
)
# Tools that share their name with the registry from which their rivals install too.
REGISTRIES = ("npm", "pip")
# Packages whose names are everyday words, by `Syntax.name`.
_PACKAGES = {
    "js": """pg moment express next react request got three angular parcel chalk bootstrap
        underscore""",
    "py": "requests black click rich trio arrow nose mock bottle motor",
}
_HOMES = {name: language for language, names in _PACKAGES.items() for name in names.split()}

_PREFIXES = ("py", "io", "aio", "lib")
_SUFFIXES = ("js", "css", "py")
# The names of one technology, and its best-known packages.
_RELATIVES = {
    "postgresql postgres": "pg pg-promise pg8000 psql psycopg psycopg2 asyncpg pgx lib/pq npgsql",
    "mysql": "pymysql mysql2 mysqlclient mysqldb mysqlconnector",
    "sqlserver mssql": "pymssql mssqldb tiberius",
    "oracle": "oracledb cx_oracle ojdbc",
    "cassandra": "gocql",
    "sqlite": "sqlite3 rusqlite",
    "mongodb mongo": "pymongo mongoose mongoid mongoengine mongosh motor",
    "redis": "rediss ioredis hiredis jedis predis redigo redisson",
    "memcached memcache": "pymemcache pylibmc memjs",
    "kafka": "kafkajs rdkafka sarama",
    "rabbitmq": "amqp amqplib pika",
    "jwt": "pyjwt jsonwebtoken jjwt",
    "tailwind": "tailwindcss",
    "moment": "moment-timezone",
    "react": "react-dom",
}


class Name:
    """One name that a ban covers. `spelling` is how it was typed."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.spelling = term.label
        self.kind = _kind_of(term)
        self.word = word = self.spelling.lower()
        self.is_keyword = word in _ANY_KEYWORD
        # The language in which the word is a well-known package, if there is one.
        self.home = _HOMES.get(word, "")
        self.bindings: dict[str, str] = {}  # what it stands for in each text, once that is asked

    def is_keyword_in(self, language: str, written: str) -> bool:
        if written == "Any" != self.spelling:
            return False  # whoever bans `any` means TypeScript's
        keyword = written.lower() if language == "sql" else written
        return keyword in _KEYWORDS.get(language, "").split()


Match = tuple[int, int, Name]


class Ban:
    """An entry of `forbidden`, with the packages that it covers."""

    def __init__(self, term: Term) -> None:
        self.name = Name(term)
        self._others = dict.fromkeys(_related(term) + _affixed(term))

    def find(self, text: str) -> list[Match]:
        """In order. Of names that start together, the longest."""
        lowered = lower(text) if self._others else ""
        names = [self.name, *(Name(Term(other)) for other in self._others if other in lowered)]
        found = [(start, end, name) for name in names for start, end in name.term.find(text)]
        found.sort(key=lambda match: match[:2])
        return list({match[0]: match for match in found}.values())

    def named_in(self, words: str) -> list[Term]:
        """The names that a person's words have. `pg` and `motor` may mean anything there."""
        names = (name for _, _, name in self.find(words) if name is self.name or name.kind != WORD)
        return [name.term for name in dict.fromkeys(names)]


def covered_by(term: Term) -> list[str]:
    """Pieces of text, other than `term` itself, of which every covered name holds one."""
    return [name for name in _related(term) if term.entry.lower() not in name]


def coverage(term: Term) -> str:
    """What a person should know of where `term` counts; "" if there is no surprise."""
    name = Name(term)
    label = name.spelling
    if name.kind == CALL and label.endswith("()"):
        return f"`{label}` matches only a call with no arguments. For all, forbid `{label[:-1]}`."
    if name.kind == CALL and is_common(label.partition("(")[0]):
        return f"`{label}` matches only a bare call. For a method, forbid `.{label}`."
    notes = []
    if name.kind == WORD:
        notes.append(f"`{label}` counts only as a package, a keyword or a bare call.")
    if related := _related(term):
        notes.append(f"`{label}` also covers {', '.join(related)}.")
    return " ".join(notes)


def is_common(word: str) -> bool:
    """Whether `word` is likely to turn up in code with another meaning."""
    word = word.lower()
    is_short = len(word) <= 2 and word.isascii() and word.isalpha()
    is_listed = word in _ANY_KEYWORD or word in BUILT_INS or word in _HOMES or word in _JARGON
    return is_short or is_listed or is_ordinary(word)


def _kind_of(term: Term) -> str:
    if term.is_plain:
        return WORD if is_common(term.entry) else DISTINCTIVE
    if term.label == term.entry:
        return REGEX
    callee, bracket, _ = term.label.partition("(")
    return CALL if bracket and callee[-1:].isalnum() else DISTINCTIVE


def _related(term: Term) -> list[str]:
    """Other spellings (`Next.js`, `Tailwind CSS`), and what the table adds."""
    word = term.entry.lower() if term.is_plain else ""
    names = []
    for suffix in _SUFFIXES:
        stem = word.removesuffix(suffix).rstrip(" .")
        if word.endswith(suffix) and stem.isalpha() and patterns.is_plain(stem):
            is_set_off = stem + suffix != word  # `numpy` is not `num`
            is_package = stem in _HOMES or (is_set_off and not is_common(stem))
            names += [stem + suffix, stem] if is_package and suffix != "py" else [stem + suffix]
    for spellings, packages in _RELATIVES.items():
        if not {word.replace(" ", ""), *names}.isdisjoint(spellings.split()):
            names += [*spellings.split(), *packages.split()]
    return [name for name in dict.fromkeys(names) if name != word]


def _affixed(term: Term) -> list[str]:
    word = term.entry.lower()
    if not (word.isascii() and word.isalpha()) or is_common(word) or word in REGISTRIES:
        return []
    return [prefix + word for prefix in _PREFIXES] + [word + suffix for suffix in _SUFFIXES]
