#!/bin/sh
# Runs `tapwright run` with these arguments, from cron or Termux. It prints nothing if the task is done, so
# that cron sends mail only when something needs you. docs/tables.md explains it.
tapwright=${TAPWRIGHT:-tapwright}
tries=${TRIES:-6}
pause=${PAUSE:-600}

while true; do
    # With no terminal to ask on, a step that needs consent ends the run instead of waiting.
    output=$("$tapwright" run "$@" </dev/null 2>&1)
    code=$?
    tries=$((tries - 1))
    # Only 2 promises that nothing was touched, as when the phone is locked or away.
    [ $code -eq 2 ] && [ $tries -gt 0 ] || break
    sleep "$pause"
done

[ $code -eq 0 ] || printf '%s\n' "$output"
exit $code
