#!/bin/sh
# The Claude Code plugin's way in: `plugin.sh EVENT` for a hook, `plugin.sh run ...` for a command.
# A hook never exits 2, which the host would read as "block". Once a Python is known and while no
# install is beside it, it starts no process but that Python.
root=${0%/shims/*}
data=$CLAUDE_PLUGIN_DATA
own=${EPITYPE_HOME:-$HOME}/.epitype

# The first Python 3.11+ by any name. Its real path spares each hook a version manager's wrapper.
find_python() {
    folders=$PATH:/opt/homebrew/bin:$HOME/.local/bin:
    while [ -n "$folders" ]; do
        folder=${folders%%:*} folders=${folders#*:}
        case $folder in /*) ;; *) continue ;; esac  # a relative one would run the project's files
        for name in "$folder"/python3.[1-9][0-9] "$folder/python3" "$folder/python"; do
            [ -x "$name" ] && python=$("$name" -I -S -X utf8 -c '
import os, sys
if sys.version_info >= (3, 11):
    print(os.path.realpath(sys.executable))
' </dev/null 2>/dev/null) && [ -x "$python" ] && return
        done
    done
    python=
    return 1
}

prepare() {
    [ -n "$data" ] && "$python" -I -S -X utf8 -c '
import sys
sys.path.append(sys.argv[1] + "/src")
from epitype.hosts.claude.plugin import prepare
prepare(*sys.argv[1:])
' "$root" "$data" </dev/null >/dev/null 2>&1
    recall
}

recall() {
    [ -n "$data" ] && [ -r "$data/state" ] &&
        { read -r known; read -r prepared; read -r onto_path; } <"$data/state"
}

# What a session starts with if Epitype cannot. The reason must need no escaping in JSON.
off() {
    text="Epitype is off, so none of its rules is enforced: $1"
    notice="{\"systemMessage\": \"$text\", \"hookSpecificOutput\":"
    notice="$notice {\"hookEventName\": \"SessionStart\", \"additionalContext\": \"$text\"}}"
}

known='' prepared='' onto_path='' notice=''
recall
python=$known
if [ ! -x "$python" ]; then
    find_python && prepare
elif [ "$1" = session-start ] && [ "$prepared" != "$root" ]; then
    prepare
fi
no_python='its plugin found no Python 3.11 or later on PATH. Install one, then start again.'
export EPITYPE_PLUGIN_COMMAND="${data:+$data/bin/epitype}"

if [ "$1" = run ]; then
    shift
    [ -n "$python" ] && exec "$python" -I -S -X utf8 -c '
import sys
sys.path.append(sys.argv.pop(1))
from epitype.cli.main import main
sys.exit(main())
' "$root/src" "$@"
    echo "Epitype cannot run: $no_python" >&2
    exit 1
fi

# The host reads this file before each of the agent's shell commands.
[ -n "$CLAUDE_ENV_FILE" ] && printf '%s\n' "$onto_path" 2>/dev/null >>"$CLAUDE_ENV_FILE"

# An install has the same hook, and knows nothing of this one.
[ -x "$own/hooks/epitype-hook" ] &&
    grep -qs "/epitype-hook'* $1 claude\"" "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json" &&
    exit 0

if [ -z "$python" ]; then
    [ "$1" = session-start ] && off "$no_python"
    printf '%s' "$notice"
    exit 0
fi
[ "$1" = session-start ] && off 'the files of its plugin are broken. Install the plugin again.'
exec "$python" -I -S -X utf8 -c '
import sys
sys.path.append(sys.argv[1])
try:
    from epitype.hook import main
except Exception:
    print(sys.argv[2], end="")
else:
    main(["", sys.argv[3], "claude"])
' "$root/src" "$notice" "$1"
