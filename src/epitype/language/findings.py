"""What can be concluded about one mention: a verdict, and the reason that people are shown."""

USE = "use"
CLEAR = "clear"
UNCLEAR = "unclear"

Finding = tuple[str, str]

PROPOSED = USE, "proposes it"
PLANNED = USE, "plans to use it"
REPORTED = USE, "reports using it"
INSTRUCTED = USE, "says to use it"
FAVOURED = USE, "argues for it"
WEIGHED = USE, "the wording points to a use"

NEGATED = CLEAR, "negated"
REMOVED = CLEAR, "removes or rejects it"
PASSED_OVER = CLEAR, "chooses something else"
CRITICISED = CLEAR, "argues against it"
WITHDRAWN = CLEAR, "raises it, then sets it aside"
CITED = CLEAR, "cites the ruling"
ATTRIBUTED = CLEAR, "someone else's words or choice"
DISCUSSED = CLEAR, "only refers to it"
EXPLAINED = CLEAR, "explains it"
HISTORY = CLEAR, "recounts history"
QUOTED = CLEAR, "quoted text"
OUTPUT = CLEAR, "quoted output"

SUPPOSED = UNCLEAR, "hypothetical"
DESCRIBED = UNCLEAR, "describes a use without saying whose or when"
PRAISED = UNCLEAR, "speaks well of it"
CROWDED = UNCLEAR, "too many mentions in one sentence"
MENTIONED = UNCLEAR, "no sign of use or rejection"
