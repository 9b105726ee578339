"""What a word can signal. Cues are bits: a word may carry several, and `|` means "any of"."""

_bits = (1 << position for position in range(128))

TERM = next(_bits)  # the rejected option, or the name of the settled question
ANSWER = next(_bits)  # a word of the ruling

# What is done to the option.
ADOPT = next(_bits)  # use, install, go with
HANDLE = next(_bits)  # write, send, run
TOUCH = next(_bits)  # open, update, keep: no use of something that is already there
ACT = next(_bits)  # an unknown word that stands where a verb does
CHANGE = next(_bits)  # replace, migrate: the preposition tells the direction
EXCHANGE = next(_bits)  # swap: what follows "for" comes in
SUCCEED = next(_bits)  # replace: the subject comes in
DERIVE = next(_bits)  # build: what follows "from" is used, not left
DROP = next(_bits)  # remove, avoid, forbid
INSPECT = next(_bits)  # search for, compare
WEIGH = next(_bits)  # what an owner asks for when curious about an option
SAY = next(_bits)
ADVISE = next(_bits)  # recommend: a proposal or a citation, depending on who does it
STAY = next(_bits)  # stick with
HELP = next(_bits)  # solve, simplify
WANT = next(_bits)
PICK = next(_bits)
RECONSIDER = next(_bits)

# The form of an English verb.
PAST = next(_bits)
GERUND = next(_bits)
THIRD_PERSON = next(_bits)
PERFECT = next(_bits)

# Prepositions and particles.
TO = next(_bits)
BY_MEANS = next(_bits)  # with, via
AT_PLACE = next(_bits)  # in, on, as
FOR = next(_bits)
FROM = next(_bits)
ABOUT = next(_bits)
EXCLUDE = next(_bits)  # instead of, without
THAN = next(_bits)
AWAY = next(_bits)  # take it out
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
CAN = next(_bits)  # a modal that may only state an ability
WOULD = next(_bits)
FUTURE = next(_bits)
PROPOSE = next(_bits)
OUTRIGHT = next(_bits)  # 直接, 只好: marks an act as deliberate without dating it
TENTATIVE = next(_bits)  # tried, at first: a "but" may be on its way
UNREAL = next(_bits)  # almost, would have
IF = next(_bits)
NOW = next(_bits)
NEW = next(_bits)
STILL = next(_bits)
DONE = next(_bits)
FORMERLY = next(_bits)
GENERALLY = next(_bits)
HERE = next(_bits)

# How clauses and phrases join.
STOP = next(_bits)  # always ends a clause
PAUSE = next(_bits)  # ends a clause if another one follows
COLON = next(_bits)
AND = next(_bits)
OR = next(_bits)
BUT = next(_bits)
SO = next(_bits)
BECAUSE = next(_bits)
RELATIVE = next(_bits)
ARTICLE = next(_bits)
DEFINITE = next(_bits)
FILLER = next(_bits)

# Opinions.
ENDORSE = next(_bits)  # the right choice
PRAISE = next(_bits)  # faster
FAULT = next(_bits)
EFFORT = next(_bits)  # hard: once negated, it recommends
RULING = next(_bits)  # off the table, your decision
GO_AHEAD = next(_bits)  # that is what I would do
OTHER_WAY = next(_bits)  # by hand, the same, what we have
ANYWAY = next(_bits)
PERMIT = next(_bits)

# What kind of thing is being talked about.
LEFTOVER = next(_bits)
WRITING = next(_bits)  # note, section, comparison: text about the option
GUARD = next(_bits)
OUTPUT = next(_bits)
PLAN = next(_bits)
SURVEY = next(_bits)  # options, alternatives
REMEDY = next(_bits)  # fix, way out
IN_PLACE = next(_bits)
DEFINES = next(_bits)

# Questions.
WHICH = next(_bits)
WHY = next(_bits)
HOW = next(_bits)
ASK = next(_bits)
ASKED = next(_bits)
PREFERENCE = next(_bits)
UNDECIDED = next(_bits)
DETAIL = next(_bits)  # version, name, staging: an aspect of the choice, not the choice
OPERATE = next(_bits)  # restart, connect: done to an instance, not to a kind
KIND = next(_bits)

USING = ADOPT | HANDLE | TOUCH | ADVISE | STAY
VERB = USING | ACT | CHANGE | DROP | INSPECT | SAY | HELP | WANT | PICK | RECONSIDER
INFLECTED = PAST | GERUND | THIRD_PERSON
PREPOSITION = TO | BY_MEANS | AT_PLACE | FOR | FROM | ABOUT | EXCLUDE
OURSELVES = SPEAKER | WE
PERSON = OURSELVES | YOU
HELPER = BE | AUXILIARY | MODAL | FUTURE
ADVERB = FILLER | NOW | STILL | DONE | TENTATIVE
LINK = STOP | PAUSE | AND | BUT | SO | BECAUSE
