class EpitypeError(Exception):
    """An expected failure. Its message names the cause and the fix."""

    exit_code = 1


class UsageError(EpitypeError):
    """For commands whose exit code 1 means a finding."""

    exit_code = 2
