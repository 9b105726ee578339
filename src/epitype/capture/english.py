"""How people rule, correct and authorize in English. See `phrases` for the notation."""

from __future__ import annotations

from epitype.capture.phrases import Phrases

_BREAKS = ",;:!?()—–…"
_CLAUSE_OPENERS = "i we you it they that the do not never use keep leave just only but lets".split()
_SPELLINGS = {
    "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
    "arent": "are not", "wasnt": "was not", "cant": "can not", "cannot": "can not",
    "wont": "will not", "shouldnt": "should not", "mustnt": "must not", "havent": "have not",
    "hasnt": "has not", "thats": "that is", "its": "it is", "im": "i am", "ive": "i have",
    "id": "i would", "ill": "i will", "weve": "we have", "youre": "you are", "youve": "you have",
    "theres": "there is", "whats": "what is", "u": "you", "okay": "ok", "anymore": "any more",
    "authorise": "authorize", "authorised": "authorized", "authorising": "authorizing",
    "authorisation": "authorization", "forwards": "forward", "fwd": "forward",
    "everytime": "every time", "anytime": "any time", "onwards": "onward", "-": "|", "--": "|",
    # Emphasis and politeness change no meaning, and would multiply every list.
    **dict.fromkeys(
        """please pls plz kindly hereby explicitly formally officially expressly really personally
        strongly absolutely definitely totally completely generally basically honestly much
        """.split(),
        "",
    ),
}  # fmt: skip


def plain_form(sentence: str) -> str:
    text = sentence.lower().replace("’", "'").replace("we're", "we are").replace("we'll", "we will")
    for mark in _BREAKS:
        text = text.replace(mark, " | ")
    form = ["|"]
    for token in [*text.replace("'", "").replace("...", " | ").split(), "|"]:
        word = token.strip(".*")
        word = _SPELLINGS.get(word, word)
        if word and (word != "|" or form[-1] != "|"):
            form.append(word)
    if form[1:2] == ["no"] and form[2].partition(" ")[0] in _CLAUSE_OPENERS:
        form.insert(2, "|")  # "no we use pnpm" lacks only its comma
    return f" {' '.join(form)} "


def length(form: str) -> int:
    """In words."""
    return len(form.replace("|", " ").split())


# Skipped at the start of a sentence.
FILLERS = Phrases(
    """ok, oh, ah, hm, hmm, um, uh, ugh, argh, well, so, and, but, also, btw, fyi, hey, look, wait,
    hold on, hang on, whoa, sorry, alright, right |, fine |, sure |, yes |, yeah, thanks |, great |,
    good |, cool, one more thing, by the way, for the record, to be clear, just to be clear"""
)

# Questions, also without their mark. A request is an order put as a question.
QUESTION_OPENERS = Phrases(
    """why, how, what is, what are, what does, what do, what did, what would, what should,
    what happens, where is, where do, where does, where are, which, who, when did, when do,
    when does, when is, is, are, was, were, does, did, has, do you, do we, do i, have you, have we,
    should, shall, can i, can we, could we, could i, may i, am i, would, will, any idea, i wonder,
    wondering, i am wondering, not sure, no idea, explain, tell me why, tell me if, check whether,
    check if, find out"""
)
QUESTION_MARKERS = Phrases("any ideas |, any thoughts |")
REQUESTS = Phrases("can you, could you, would you, will you")

# Arrow replies: an offer can be answered like a question; the answer to an inquiry rules nothing.
OFFERS = Phrases(
    """want me to, do you want, ok to, ok if, i can, i could, i will, i would, i suggest, i propose,
    i recommend, i plan, i am going to, my plan, we could, let me know"""
)
ALTERNATIVES = Phrases("or, vs, which, what, where, when, who, how")
INQUIRIES = Phrases("why, how come, did, was, were, have you, has, what happens, what happened")
ANSWERS = Phrases(
    """yes, yeah, yep, yup, y |, n |, no |, nope, nah, ok, sure, fine, agreed, agree, approved,
    correct, right |, go ahead, go for it, do it, do not, never, always, not yet, not now, both,
    neither, either, none |, keep, drop, skip, leave, sounds good, of course, lgtm, option, go with,
    the first, the second, the third, the last, the former, the latter, first one, second one,
    no need, no way, no thanks, no because, approve, confirmed, affirmative, negative |, go |,
    do that, do so, not needed, not necessary, not for now, no not, rather not, better not, exactly,
    true |, indeed, all of them, only"""
)

# Words that are not meant, or not the speaker's. A retraction covers the whole prompt.
HYPOTHETICALS = Phrases(
    """what if, | suppose, | supposing, | imagine, hypothetically, hypothetical, in theory,
    theoretically, lets say, | say we, | say i, | pretend, for the sake of argument, if i were,
    if we were, if i said, if we said, if i told, if i gave, if i authorized, if we decided,
    if we had, if we made, if we banned, if we switched, if we adopted, | assuming, | assume we,
    thought experiment, would you still, what would"""
)
RETRACTIONS = Phrases(
    """just curious, just wondering, just asking, not deciding, not decided, not a decision,
    not a rule, thinking out loud, thinking aloud, just an idea, just a thought, just kidding,
    nothing decided, nothing is decided, undecided, still deciding, just brainstorming"""
)
HEDGES = Phrases(
    """maybe, perhaps, might, not sure, no idea, no clue, dunno, idk, do not know, i wonder,
    thinking about, thinking of, considering, someday, some day, one day, let me think,
    let me check, i will check, i will ask, good question, tbd, depends |, whether, i wish"""
)
HEARSAY = Phrases(
    """says, wrote, writes, claims, recommends, suggests, insists, reads |, states, told me,
    told us, tells me, according to, he said, she said, they said, they say, someone said, said |,
    people say, i read that, i heard, apparently, used to, my last job, my old job, my old team,
    previous company, commented, replied"""
)
OWN_SPEECH = Phrases("i said, we said, i wrote, i read these, i read them")
PASTE_LEAD_INS = Phrases(
    """says, said, wrote, sent, posted, replied, commented, got this, found this, saw this,
    from the, from our, from a, from their, forwarded, fwd, email, message, ticket, comment, review,
    log, logs, output, error, trace, traceback, transcript, readme, docs, article, post, snippet,
    excerpt, translate, summarise, summarize, proofread, rewrite, reword, rephrase, text, copy,
    paragraph, sentence, this mean, pasted, pasting, slack, thread, chat, following, this |"""
)

# A correction opens with one of these, with a denial, or with a contradiction that goes on to a
# contrast. Small talk and symptoms show that it corrects nothing.
CORRECTIONS = Phrases(
    """wrong |, wrong again, wrong way round, wrong way around, wrong file |, wrong one |,
    wrong branch |, incorrect |, not quite |, not quite right, not exactly |, not right |,
    not correct, not true, not like that, not that one, correction |, small correction,
    quick correction, one correction, minor correction, that is wrong, that is incorrect,
    that is not right, that is not correct, that is not true, that is not quite, that is not it |,
    that is not how, that is not what, that is not where, that is not the, that is the wrong,
    that is backwards, that is false, that is a mistake, that is outdated, that is out of date,
    this is wrong, this is incorrect, this is not right, this is not what i, not what i,
    you are wrong, you are mistaken, you got it wrong, you got that wrong, you got it backwards,
    you have it backwards, you have that backwards, you have it wrong, you have got it wrong,
    you have got that wrong, you have got it backwards, you have got that backwards,
    you misunderstood, you have misunderstood, you misread, other way round, other way around,
    i told you, i already told you, i have told you, i have already told you, i already said,
    it is the other way, that is the other way, it is the opposite, you have mixed, you mixed up,
    you are confusing, you have the wrong, you are using the wrong, you are in the wrong,
    you are editing the wrong, close but, that is not accurate, that is inaccurate,
    that is no longer true, not so |, false |, to correct you, let me correct"""
)
DENIALS = Phrases("no |, nope, nah, no no, no no no, noo, nooo")
CONTRADICTIONS = Phrases("actually, stop |, i said, i meant, i asked for")
CONTRASTS = Phrases(
    """| not, and not, instead, rather than, not in, not on, not the, not a, never, no longer,
    wrong, do not use, we do not, we use, should be, supposed to, has to, must, actually no"""
)
SMALL_TALK = Phrases(
    """thanks, thank you, worries, no problem, no rush, that is fine, it is fine, that is ok,
    it is ok, that is all, that is it |, that is everything, that is great, that is perfect,
    that is good, looks good, looks fine, looks right, looks great, all good, i am good,
    we are good, you are right, you were right, my bad, my mistake, never mind, nevermind, nvm,
    go ahead, carry on, keep going, | continue, nothing else, no need, i will do, i will handle,
    myself, not a big deal, not urgent, leave it |, | wait |, | hold on, | hang on, just checking,
    just asking, i was just, i was asking, that works, that worked, it works now, makes sense,
    i do not care, up to you, your call, move on, | go on, | sorry |, ignore that, ignore me,
    ship it, | i would, it would work, | proceed, | that should, | that will do, | that covers,
    | all done, | we are done"""
)
# After a bare "no", these answer a question or start the next task.
REPLIES = Phrases(
    """| nothing in, | nothing |, | nothing there, | nothing yet, | did not, | have not, | it works,
    works for me, on my machine, on my side, on my end, | i was, | i tried, | i checked, | i ran,
    | i am, | i have, | i will, | i just, | i already, | i only, i have not, i did not,
    i do not have, i do not see, i do not think, i do not mind, i do not remember, i can not,
    not yet, first time, | show me, | tell me, | let me, | can you, | could you, | lets, | none |,
    | so |"""
)
SYMPTOMS = Phrases(
    """still fails, still failing, still broken, still get, still getting, still see, still seeing,
    still not, still does not, still the same, still red, still happening, still shows, | still,
    same error, same problem, same thing, same result, did not work, did not help, did not fix,
    does not work, not working, nothing happens, nothing changed, no luck, crashes, crashing, hangs,
    fails, times out, freezes, breaks, throws, is broken, find out, figure out, investigate,
    take a look, any idea, any ideas, | why, but it, but right now, but currently, i get,
    i am seeing, is still, are still, it still, same as before, no change, no difference,
    same issue, fix it |, get rejected, gets rejected, by itself, randomly, for no reason,
    does not compile, does not build, does not load, does not start, does not help,
    will not compile, will not start"""
)

# Grants name themselves, in the first person, at the start of a clause.
GRANTS = Phrases(
    """| i authorize, | i am authorizing, | i do authorize, | we authorize, | i give you permission,
    | i give you my permission, | i give you full permission, | i give you standing,
    | i give permission, | i give my permission, | i give you authorization, | i give you approval,
    | i give you the go-ahead, | i give you the go ahead, | i give you the green light,
    | i give you the ok, | i give you my approval, | i give my approval, | i give my consent,
    | i am giving you permission, | i am giving you my, | i am giving you the go-ahead,
    | i am giving you the green light, | i am giving you standing, | i am giving you full,
    | i grant you, | i grant permission, | i am granting, | i allow you, | i am allowing you,
    | i permit you, | i approve, | i am approving, | i consent to, | i agree to let you,
    | i agree to you, | i sign off on, | you have my permission, | you have my approval,
    | you have my authorization, | you have my consent, | you have my blessing, | you have my ok,
    | you have my go-ahead, | you have my go ahead, | you have my sign-off, | you have my full,
    | you have my explicit, | you have my standing, | you have my express,
    | you have got my permission, | you have got my approval, | you have got my go-ahead,
    | you have got my ok, | you have got my blessing"""
)
ADDRESSEES = Phrases("you")
CONJUNCTIONS = Phrases("so, and, but, from now on, going forward")
WITHHOLDING = Phrases(
    """you no, nothing, only after, only when i, | i authorize the app, | i authorize with,
    | i authorize via, | i authorize in, | i approve it and, | i approve of"""
)

# Each of these makes a sentence a standing rule by itself.
STANDING = Phrases(
    """from now on, from here on, from today, from this point, from now onward, going forward,
    moving forward, in future, for the future, for future, future sessions, future session,
    later session, later sessions, any session, henceforth, as a rule, house rule, house style,
    ground rule, golden rule, hard rule, new rule, team rule, general rule, standing rule, one rule,
    our rule, my rule, the rule here, | rule |, rule of thumb, standing instruction, standing order,
    make it a rule, make it a habit, our convention, our conventions, the convention is,
    the convention here, by convention, convention |, team convention, our policy, the policy is,
    i changed my mind, i have changed my mind,
    policy |, company policy, team policy, our standard, the standard here, we decided,
    we have decided, i decided, i have decided, team decided, team has decided, it is decided,
    that is decided, decision |, decision is, decision made, final decision, final call,
    it is final, that is final, it is settled, that is settled, | settled |, | decided |,
    we settled on, have settled on, we agreed, we have agreed, team agreed, standardize on,
    standardise on, standardizing on, standardising on, standardized on, standardised on,
    we are going with, we are sticking, we are staying, we will stick, we will go with, we chose,
    we have chosen, we went with, i prefer, we prefer, | prefer, my preference, i always want,
    i never want, i do not ever, i like my, i like it when, i hate it when, i hate when,
    i do not like it when, | remember that, | remember |, | remember this, | remember we,
    | remember to always, | keep in mind, | bear in mind, | note for, | make a note,
    | do not forget that, for the record, off limits, off-limits, off the table, non-negotiable,
    no exceptions, without exception, under no circumstances, under any circumstances, at all times,
    for good |, ever again, never again, do not ever, never ever, | next time, for next time,
    every time after, | always, | never, you should always, you should never, you must always,
    you must never, you may never, you may not, you are not allowed, you are never,
    you are allowed to, you are authorized, you have permission, you do not have my permission,
    i do not authorize, you can always, no need to ask, do not need to ask, do not have to ask,
    you to always, you to never, make sure to always, make sure you always, be sure to always,
    we do not use, we do not do, we do not allow, we do not support, we only use, we no longer,
    in this house, | stop using, | stop adding, | stop putting, | stop asking, | stop writing,
    | stop doing, | stop making, | stop creating, | stop suggesting, | stop apologising,
    | stop apologizing, | quit adding, | quit using, until further notice, until i say otherwise,
    unless i say, unless i ask, unless i tell, unless told, all future, any future, every future,
    worth remembering, worth noting for, something to remember, thing to remember, note to self,
    note for later, for later reference, commit this to memory, save this to memory, | memorize,
    | remember for, you to remember, from this day, starting today, starting now, as of today,
    as of now, effective immediately, from next sprint, as a habit, as a matter of policy,
    as standard, standard practice, our practice, our approach is, our style is, the way we do,
    is how we do, how we work, i have a rule, we have a rule, we have a policy, rule for this,
    rule for you, rule number one, rule is |, made up my mind, made the call, we picked,
    we have picked, we are committed to, we ruled out, we have ruled out, not up for debate,
    not up for discussion, end of discussion, final answer, once and for all, i always prefer,
    i tend to prefer, i usually prefer, make that the default, that way by default,
    be the default from, | in the future, | policy is, | the rule is, you in the future,
    without asking me, in every session, for every session"""
)
# These also turn up in tasks and bug reports, and count only outside them.
HABITUAL = Phrases(
    """we always, we never, we only, we do not ever, must always, must never, should always,
    should never, and never, and always, but never, but always, so always, so never, whenever you,
    every time you, each time you, any time you, | when you add, | when you write, | when you touch,
    | when you change, | when you create, | when you open, | when you commit, | when writing,
    | when adding, before you commit, before every, after every, before each commit, before any,
    on every pr, in every pr, for every new, for all new, for any new, | every new, | all new,
    | any new, in this repo, in this codebase, in this project, on this project, on this team,
    around here, across the codebase, | by default, | default to, | in general, | we use,
    i would rather, i would prefer, i like to, i like short, i do not like, i dislike, i hate,
    i can not stand, i am not a fan, i expect, i want all, i want every, i do not want to see,
    | no more, | avoid, | stick to, | stick with, | only use, | only ever, | do not use, is banned,
    are banned, is forbidden, are forbidden, is not allowed, are not allowed, is mandatory,
    are mandatory, source of truth, we are dropping, we are moving to, we are switching,
    we are not going to, we will not be, we are not using, we are done with, we do not, always go,
    always goes, always use, always uses, never go, never goes, period |, full stop |, | ever |,
    i like, by default |, i usually want, | get in the habit, | try to keep, | try to avoid,
    | keep your, your replies, your answers, your responses, your summaries, | when you finish,
    | when you make, | when you are unsure, | when in doubt, | if in doubt, | if you are unsure,
    | if you ever, | before you push, | before pushing, | before committing, | before merging,
    | before opening, each time we, every time we, whenever we, whenever i ask, | when i ask,
    | when i say, in our codebase, in our repo, project-wide, repo-wide, across the board,
    we stay on, we are staying on, is final, we avoid, we require, we stick, we write, we keep our,
    in the future, without asking |, without asking first, | lets use, | lets go with, | lets stick,
    | lets standardize, | lets always, | lets never"""
)
# So do a choice with a contrast ("use X, not Y") and a universal with an obligation.
CHOICES = Phrases("use, lets use, go with, lets go with, stay on, stay with")
UNIVERSALS = Phrases("every, all, any, each, no, nothing, nobody, anything, everything, new, only")
OBLIGATIONS = Phrases(
    """must, needs, need to, need a, has to, have to, should, shall, go in, goes in, go through,
    goes through, go to, goes to, belong, belongs, live in, lives in, requires, require, without"""
)
# Turns of phrase that only look like the ones above.
IDIOMS = Phrases(
    """never mind, never seen, never heard, never had, never knew, never thought, never used,
    never tried, never got, never saw, never happened, never worked, never been, never noticed,
    never realised, never realized, never would, never said, never gets, never finishes,
    never loads, never returns, never fires, always get, always gets, always got, always see,
    always fails, always returns, always shows, always happens, always end, always seem,
    always forget, always thought, always wondered, always good, always nice, always a, always the,
    never get, never see, never receive, never happen, always have to, date in the future,
    dates in the future, is in the future, are in the future, set in the future, days in the future,
    hours in the future, timestamp in the future, remember that bug, remember that time,
    we do not know, we do not have, we do not get, we do not see, we do not need, we do not seem,
    we only have, we only get, we only see, we only need, you may not have, you may not be,
    you may not know, you may not need, you may not see, should be fine, should be green,
    should pass, should work, should be working, no more errors, no more questions, no more changes,
    no more comments, i like it |, i like that, i like this, i like the, i like how, i like what,
    i like where, i like your, i like option, i like both,
    days hours minutes weeks week year hour month months years all future dates, any future date,
    always happy, always glad, always welcome, next time it, next time this, next time that,
    next time i, i prefer the first, i prefer the second, i prefer the third, i prefer the last,
    i prefer the old, i prefer the new, i prefer option, i prefer this, i prefer that,
    i prefer yours, closes without asking, deletes without asking"""
)
ONE_OFFS = Phrases(
    """for now, right now, this time, this once, just once, for this run, for this one, on this one,
    for this pr, in this pr, for this task, for this change, for this commit, for today, today |,
    tonight, yet |, for the moment, at the moment, for a sec, for a second, for a minute, here |,
    temporarily, this file, this function, this test, this one |, when you are done, not now,
    later |"""
)
TASKS = Phrases(
    """add, fix, write, create, make, build, implement, change, rename, refactor, update, remove,
    delete, move, replace, set, show, find, check, look, debug, generate, convert, translate, draft,
    list, search, grep, bump, can you, could you, help me, i need"""
)
