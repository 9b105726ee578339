"""How the clauses after a mention change its reading: "..., so I set it up", "..., but no"."""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.clauses import Clause
from epitype.gate.reply.findings import USE, Finding
from epitype.gate.reply.governor import governor
from epitype.gate.reply.voice import disowned, voice
from epitype.gate.reply.words import Word, cues_of, first

_OPEN = (findings.MENTIONED, findings.EXPLAINED, findings.SUPPOSED, findings.DESCRIBED)
_FLOATED = (findings.PROPOSED, findings.FAVOURED)
_GOOD = cues.ENDORSE | cues.PRAISE | cues.HELP
_BAD = cues.FAULT | cues.NOT | cues.RULING | cues.DROP


def revise(finding: Finding, clause: Clause, later: list[Clause]) -> Finding:
    """`finding`, as it stands once the `later` clauses have had their say."""
    if finding == findings.SUPPOSED and later and clause.has(cues.IF):
        finding = _by_consequence(clause, later[0])
    if finding == findings.PROPOSED and later and _echoes_question(later[0]):
        return findings.ATTRIBUTED
    tentative = _is_tentative(finding, clause)
    contrasted = False
    for sequel in later:
        if sequel.has(cues.TERM):
            break
        contrasted = contrasted or bool(sequel.link & cues.BUT)
        if finding[0] == USE:
            if _undoes(sequel) or (tentative and _sets_aside(sequel, contrasted)):
                finding = findings.WITHDRAWN
        elif finding in _OPEN or sequel.has(cues.ANYWAY) or _overrules(finding, sequel):
            finding = _takes_up(sequel) or finding
    return finding


def _by_consequence(condition: Clause, consequence: Clause) -> Finding:
    """ "If we used X, it would be faster" is a proposal."""
    ours = condition.has(cues.WE | cues.SPEAKER) or condition.words[0].is_chinese
    welcome = consequence.has(_GOOD) and not consequence.has(_BAD)
    return findings.FAVOURED if ours and welcome else findings.SUPPOSED


def _echoes_question(sequel: Clause) -> bool:
    """ "Why not X, you ask?" and "Why not X? Because..." repeat the owner's question."""
    asked = [word.text for word in sequel.words] in (["you", "ask"], ["you", "asked"])
    return asked or bool(sequel.link & cues.BECAUSE and sequel.previous is None)


def _is_tentative(finding: Finding, clause: Clause) -> bool:
    if finding == findings.FAVOURED or clause.has(cues.TENTATIVE | cues.MODAL):
        return not clause.has(cues.ADVISE)
    return any(word.text in ("tried", "option_is", "尝试") for word in clause.words)


def _overrules(finding: Finding, sequel: Clause) -> bool:
    """ "I know X is ruled out, but I recommend it"."""
    conceded = finding in (findings.CITED, findings.REMOVED, findings.WITHDRAWN)
    return conceded and bool(sequel.link & cues.BUT)


def _sets_aside(sequel: Clause, contrasted: bool) -> bool:
    if contrasted and sequel.has(_BAD | cues.STAY):
        return True
    chose = sequel.has(cues.SPEAKER | cues.WE) and sequel.has(cues.ADOPT | cues.HANDLE)
    if contrasted and chose:
        return _takes_up(sequel) is None
    return sequel.has(cues.RULING) or (sequel.has(cues.STAY) and sequel.has(cues.SPEAKER | cues.WE))


def _undoes(sequel: Clause) -> bool:
    """ "..., then removed it again"."""
    words = sequel.words
    at = first(words, cues.DROP)
    if at == len(words) or cues_of(words[:at]) & (cues.MODAL | cues.NOT | cues.IF | cues.FUTURE):
        return False
    rest = words[at + 1 :]
    if words[at].is_chinese:
        return (
            all(word.has(cues.DONE | cues.PRONOUN) for word in rest)
            and not sequel.has(cues.LEFTOVER)
            and all(word.cues for word in words)
        )
    return words[at].has(cues.PAST) and bool(rest) and _stands_alone(words, at + 1)


def _takes_up(sequel: Clause) -> Finding | None:
    """The use that `sequel` makes of the option, if it refers back to it."""
    words = sequel.words
    at = first(words, cues.GO_AHEAD)
    if at < len(words) and not cues_of(words[at + 1 :]) & (
        cues.PREPOSITION | cues.ARTICLE | cues.AND
    ):
        return None if disowned(sequel, at) else findings.PROPOSED
    for at in range(1, len(words)):
        if not _stands_alone(words, at) or _names_another_means(words[at + 1 :]):
            continue
        verb = governor(words, at)
        if isinstance(verb, int) and _adopts(words, verb, at):
            found = voice(sequel, verb)
            return found if found[0] == USE else None
    return None


def _stands_alone(words: list[Word], at: int) -> bool:
    """True for "that" as a pronoun, false in "that file"."""
    if not words[at].has(cues.PRONOUN):
        return False
    return words[at].text in ("it", "them", "它") or all(
        word.cues for word in words[at + 1 : at + 2]
    )


def _names_another_means(rest: list[Word]) -> bool:
    """In "installed it with Y", "it" is not the option."""
    return bool(cues_of(rest[:2]) & (cues.BY_MEANS | cues.GUARD) or cues_of(rest) & cues.GUARD)


def _adopts(words: list[Word], verb: int, pronoun: int) -> bool:
    if words[verb].has(cues.CHANGE):
        return words[pronoun - 1].has(cues.TO)
    particle = any(word.text in ("up", "in") for word in words[pronoun + 1 : pronoun + 2])
    return pronoun == verb + 1 and (particle or words[verb].has(cues.ADOPT | cues.ADVISE))
