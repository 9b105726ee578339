"""Why a world has no answer. The judge turns each into a verdict that blocks nothing."""


class CannotKnow(Exception):
    """This world does not show it, as a transcript does not show a file's whole text."""


class NotYet(CannotKnow):
    """The work goes on, so the question is put again at the next Stop."""


class Unreadable(CannotKnow):
    """Git or the transcript should have shown it, and failed. The person is told."""


class TooSlow(CannotKnow):
    """One of the rule's regexes ran out of time. Its other entries were judged."""
