# shellcheck shell=bash
# Runs the commands that damat sends, one after the other, each with empty input and in a process group of its own.
# A request is its length in eight digits and then a line of shell. After each command, and once at the start, the output gets a
# report between the mark $1 and the byte 037: the exit status, 1 if an IPC object exists, and the processor time used so far.
damat_mark=$1 damat_confined=$2

# A confined supervisor runs "kill -KILL -1". Anywhere but in a new PID namespace, that would end all of the user's processes.
if [[ $damat_confined && $$ != 1 ]]; then
  echo "bwrap did not create a PID namespace"
  exit 1
fi

# When memory runs out, the kernel is to end a test, not damat or the user's other work.
exec 2>/dev/null
echo 1000 >/proc/self/oom_score_adj
hash bash

# A script may signal its parent, or every shell, while it cleans up.
trap '' TERM HUP INT

# Our input ends if damat dies. A sandbox then ends by itself; in place, a relay notices it while we wait for a command.
if [[ ! $damat_confined ]]; then
  trap 'kill -KILL -- "-$damat_job"; exit' USR1
  exec < <(
    cat
    kill -USR1 $$
  )
fi

damat_report() {
  local ipc=0 kind
  if [[ $damat_confined ]]; then
    # As process 1 of a sandbox, this reaches all that the command left.
    while kill -KILL -1; do :; done
    for kind in shm msg sem; do
      { read -r _ && read -r _; } <"/proc/sysvipc/$kind" && ipc=1
    done
  fi
  printf '%s%s %s ' "$damat_mark" "$1" "$ipc"
  times
  printf '\037'
}

damat_report 0
while read -r -N 8 damat_length && read -r -N "$((10#$damat_length))" damat_request; do
  # Opening the pipe anew keeps one command's flags on it, such as O_NONBLOCK, from the next.
  set -m
  {
    trap - TERM HUP INT
    eval "$damat_request"
  } </dev/null >/proc/self/fd/1 2>&1 &
  set +m
  damat_job=$!
  wait "$damat_job"
  damat_report $?
done
