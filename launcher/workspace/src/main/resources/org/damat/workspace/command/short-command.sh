# shellcheck shell=bash
# Runs a command with empty input. Our own input is a pipe from damat, which closes when the command ends, when its time
# is up and when damat dies. The whole process group is then killed.
exec 2>&1 3<&0 </dev/null
{
  trap '' TERM HUP INT
  read -r _ <&3
  kill -KILL 0
} >/dev/null 2>&1 &
exec "$@" 3<&-
