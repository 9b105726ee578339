"""How the clauses after a mention change its reading: "..., so I set it up", "..., but no"."""

from epitype.language import cues, findings
from epitype.language.clauses import Clause
from epitype.language.distance import disowned
from epitype.language.findings import UNCLEAR, USE, Finding
from epitype.language.governor import governor
from epitype.language.voice import voice
from epitype.language.words import Word, cues_of, first

_GOOD = cues.ENDORSE | cues.PRAISE | cues.HELP
_BAD = cues.FAULT | cues.NOT | cues.RULING | cues.DROP
_AROUND_A_VERB = (
    cues.OURSELVES | cues.PROPOSE | cues.MODAL | cues.FUTURE | cues.PERFECT | cues.PRONOUN
    | cues.FILLER | cues.NOW | cues.STOP
)  # fmt: skip
_UNDERWAY = cues.FUTURE | cues.WOULD | cues.CHANGE | cues.PROPOSE | cues.PRONOUN | cues.GERUND
_TURN = cues.NOT | cues.STAY | cues.RULING | cues.OTHER_WAY | cues.BY_MEANS | cues.INSPECT
_CONCEDED = (findings.CITED, findings.REMOVED, findings.WITHDRAWN, findings.CRITICISED)


def revise(finding: Finding, clause: Clause, later: list[Clause]) -> Finding:
    """`finding`, as it stands once the `later` clauses have had their say."""
    if not later:
        return finding
    if finding[0] == USE and _echoes_question(clause, later[0]):
        return findings.ATTRIBUTED
    if finding[0] == UNCLEAR and _is_welcome_condition(clause, later[0]):
        finding = findings.FAVOURED
    if finding == findings.PRAISED and _acts_on_praise(later):
        return findings.PLANNED
    contrasted = False
    for sequel in later:
        contrasted = contrasted or bool(sequel.link & cues.BUT)
        if finding[0] == USE:
            if _withdraws(finding, clause, sequel, contrasted):
                finding = findings.WITHDRAWN
        elif not sequel.has(cues.TERM) and _may_be_taken_up(finding, sequel):
            finding = _takes_up(sequel) or finding
    return finding


def _echoes_question(clause: Clause, sequel: Clause) -> bool:
    """True for "Why not X, you ask?" and "Why not X? Because..."."""
    answers = sequel.previous is None and sequel.link & cues.BECAUSE
    return clause.has(cues.PROPOSE) and bool(answers or sequel.has(cues.ASKED))


def _is_welcome_condition(condition: Clause, consequence: Clause) -> bool:
    """True for "If we used X, it would be faster" and "With X, we could skip this"."""
    opener = condition.words[0]
    if opener.has(cues.BY_MEANS):
        ours = consequence.has(cues.WOULD | cues.WE)
    elif opener.is_chinese:
        ours = condition.has(cues.IF | cues.ADOPT)
    else:
        ours = condition.has(cues.IF) and condition.has(cues.OURSELVES)
    return ours and consequence.has(_GOOD) and not consequence.has(cues.FAULT | cues.NOT)


def _acts_on_praise(later: list[Clause]) -> bool:
    """True for "X has this built in. I'll start on the index", with no turn in between."""
    if any(sequel.link & cues.BUT or sequel.has(_TURN) for sequel in later):
        return False
    plan = later[0]
    return plan.has(cues.SPEAKER) and plan.has(_UNDERWAY) and not plan.has(cues.ADOPT | cues.DROP)


def _withdraws(finding: Finding, clause: Clause, sequel: Clause, contrasted: bool) -> bool:
    if _undoes(sequel):
        return True
    # "This PR adds X, which goes against the decision" is a review.
    is_own = clause.has(cues.OURSELVES | cues.PROPOSE | cues.ADVISE)
    if sequel.has(cues.RULING) and not is_own and not sequel.has(cues.ANYWAY | cues.SPEAKER):
        return True
    return _is_tentative(finding, clause) and _sets_aside(sequel, contrasted)


def _is_tentative(finding: Finding, clause: Clause) -> bool:
    if clause.has(cues.ADVISE):
        return False
    return finding == findings.FAVOURED or clause.has(cues.TENTATIVE | cues.MODAL | cues.REMEDY)


def _sets_aside(sequel: Clause, contrasted: bool) -> bool:
    if _takes_up(sequel):
        return False
    if sequel.has(cues.RULING) or (sequel.has(cues.STAY) and sequel.has(cues.OURSELVES)):
        return True
    chose_otherwise = sequel.has(cues.OURSELVES) and sequel.has(cues.ADOPT | cues.HANDLE)
    return contrasted and (chose_otherwise or sequel.has(_BAD | cues.STAY | cues.OTHER_WAY))


def _undoes(sequel: Clause) -> bool:
    """True for "..., then removed it again"."""
    words = sequel.words
    at = first(words, cues.DROP)
    if at == len(words) or cues_of(words[:at]) & (cues.MODAL | cues.NOT | cues.IF | cues.FUTURE):
        return False
    if words[at].is_chinese:
        return all(word.cues for word in words) and not sequel.has(cues.LEFTOVER)
    if at + 1 == len(words):
        return words[at].has(cues.PAST) and not cues_of(words[:at]) & cues.PRONOUN
    return words[at].has(cues.PAST) and _stands_alone(words, at + 1)


def _may_be_taken_up(finding: Finding, sequel: Clause) -> bool:
    """After a rejection it takes a turn to revive the option: "ruled out, but I recommend it"."""
    if finding[0] == UNCLEAR or finding == findings.EXPLAINED or sequel.has(cues.ANYWAY):
        return True
    if finding == findings.DISCUSSED:
        return sequel.has(cues.GO_AHEAD | cues.ADVISE)
    return finding in _CONCEDED and bool(sequel.link & cues.BUT)


def _takes_up(sequel: Clause) -> Finding | None:
    """The use that `sequel` makes of the option, if it refers back to it."""
    words = sequel.words
    at = first(words, cues.GO_AHEAD)
    if at < len(words) and not cues_of(words[at + 1 :]) & (cues.TO | cues.BY_MEANS | cues.AND):
        only_points = words[at].text == "that_is_where" and not sequel.link & cues.SO
        return None if only_points or disowned(sequel, at) else findings.PROPOSED
    if _is_elliptical(words):
        found = voice(sequel, first(words, cues.VERB | cues.AUXILIARY))
        return found if found[0] == USE else None
    if sequel.has(cues.GUARD | cues.WRITING):
        return None
    for at in range(1, len(words)):
        verb = governor(words, at) if _stands_alone(words, at) else None
        if isinstance(verb, int) and _adopts(words, verb, at):
            found = voice(sequel, verb)
            return found if found[0] == USE else None
    return None


def _is_elliptical(words: list[Word]) -> bool:
    """True for "so I switched", "so I did" and "let's do that", which leave the object unsaid."""
    said = cues_of(words)
    if not said & (cues.OURSELVES | cues.PROPOSE) or said & (cues.DROP | cues.STAY):
        return False
    deed = [word for word in words if not word.has(_AROUND_A_VERB) and word.text != "over"]
    return len(deed) == 1 and (deed[0].has(cues.EXCHANGE) or deed[0].text in ("do", "did", "done"))


def _stands_alone(words: list[Word], at: int) -> bool:
    """True for "that" as a pronoun, false in "that file"."""
    word = words[at]
    if not word.has(cues.PRONOUN):
        return False
    return not word.has(cues.DEFINITE) or all(after.cues for after in words[at + 1 : at + 2])


def _adopts(words: list[Word], verb: int, pronoun: int) -> bool:
    """Whether the pronoun is what gets used. In "installed it with Y", Y is."""
    after = words[pronoun + 1 : pronoun + 2]
    if cues_of(after) & cues.BY_MEANS:
        return False
    if pronoun > verb + 1:
        return words[pronoun - 1].has(cues.TO | cues.BY_MEANS) or words[pronoun - 1].text in (
            "on",
            "against",
        )
    has_particle = any(word.text in ("up", "in", "into") for word in after)
    return words[verb].has(cues.ADOPT | cues.ADVISE) or (
        has_particle and words[verb].has(cues.HANDLE)
    )
