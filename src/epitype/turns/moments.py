"""What the judge asks a check about."""

WRITE = "write"  # a change to one file
TOTAL = "total"  # what all the files of a turn or a diff gained and lost
COMMAND = "command"  # a shell command, which only a host's own rules can stop
READ = "read"  # of a file, by a tool or a command; likewise
EDIT = "edit"  # of a file, by a tool or a command that names it; likewise
REPLY = "reply"  # a reply, a question or a plan
MESSAGE = "message"  # of a commit or a pull request
DUE = "due"  # a step that a change, or a `when_command`, has made due by the end of the turn
