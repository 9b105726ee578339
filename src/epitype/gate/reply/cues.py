"""What a word can signal. Cues are bits: a word may carry several, and `|` means "any of"."""

_bits = (1 << position for position in range(128))

TERM = next(_bits)  # the rejected option, or the name of the settled question

# What is done to the option.
ADOPT = next(_bits)  # use, install, go with
HANDLE = next(_bits)  # write, send, run: a use, though too vague to follow a pronoun
CHANGE = next(_bits)  # replace, migrate: the preposition tells the direction
DROP = next(_bits)  # remove, avoid, forbid
INSPECT = next(_bits)  # search for, compare, explain
SAY = next(_bits)
ADVISE = next(_bits)  # recommend: a proposal or a citation, depending on who does it
STAY = next(_bits)  # stick with
HELP = next(_bits)  # solve, simplify
CHOOSE = next(_bits)
RECONSIDER = next(_bits)

# The form of an English verb.
PAST = next(_bits)
GERUND = next(_bits)
THIRD_PERSON = next(_bits)

# Prepositions.
TO = next(_bits)
BY_MEANS = next(_bits)  # with, via
AT_PLACE = next(_bits)  # in, on, as
FOR = next(_bits)
FROM = next(_bits)
ABOUT = next(_bits)
EXCLUDE = next(_bits)  # instead of, without
FRONTED = next(_bits)  # 把 puts the object before its verb

# Who acts.
SPEAKER = next(_bits)
WE = next(_bits)
YOU = next(_bits)
OUTSIDER = next(_bits)
PRONOUN = next(_bits)

# Mood and time.
NOT = next(_bits)
BE = next(_bits)
AUXILIARY = next(_bits)
MODAL = next(_bits)
FUTURE = next(_bits)
PROPOSE = next(_bits)
TENTATIVE = next(_bits)  # tempting, at first: a "but" is on its way
IF = next(_bits)
NOW = next(_bits)
DONE = next(_bits)
FORMERLY = next(_bits)
GENERALLY = next(_bits)
HERE = next(_bits)

# How clauses and phrases join.
STOP = next(_bits)  # always ends a clause
PAUSE = next(_bits)  # ends a clause if another one follows
AND = next(_bits)
OR = next(_bits)
BUT = next(_bits)
SO = next(_bits)
BECAUSE = next(_bits)
RELATIVE = next(_bits)
ARTICLE = next(_bits)
FILLER = next(_bits)

# Opinions.
ENDORSE = next(_bits)  # the right choice
PRAISE = next(_bits)  # faster
FAULT = next(_bits)
RULING = next(_bits)  # off the table, your decision
GO_AHEAD = next(_bits)  # that is what I would do
ANYWAY = next(_bits)

# What kind of thing is being talked about.
LEFTOVER = next(_bits)
GUARD = next(_bits)
OUTPUT = next(_bits)
PLAN = next(_bits)
IN_PLACE = next(_bits)
DEFINES = next(_bits)

# Questions.
WHICH = next(_bits)
WHY = next(_bits)
ASK = next(_bits)
PREFERENCE = next(_bits)
UNDECIDED = next(_bits)
DETAIL = next(_bits)  # version, name, staging: an aspect of the choice, not the choice
KIND = next(_bits)
PERMIT = next(_bits)

VERB = ADOPT | HANDLE | CHANGE | DROP | INSPECT | SAY | ADVISE | STAY | HELP | CHOOSE | RECONSIDER
INFLECTED = PAST | GERUND | THIRD_PERSON
PREPOSITION = TO | BY_MEANS | AT_PLACE | FOR | FROM | ABOUT | EXCLUDE
PERSON = SPEAKER | WE | YOU
HELPER = BE | AUXILIARY | MODAL | FUTURE
LINK = STOP | PAUSE | AND | BUT | SO | BECAUSE
