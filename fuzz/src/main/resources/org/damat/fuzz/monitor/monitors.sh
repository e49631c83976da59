# shellcheck shell=bash
# Runs a test, and then the monitors: when it ends or when its time is up, while what it started is still there
# and within its sandbox. Their answers are files in the folder $1.
folder=$1 limit=$2 patience=$3 health=$4 server=$5 gdb=$6 program=$7 questions=$8
shift 8

# GDB is slow to start, and an emulator that has ended needs no look.
may_listen() {
  [[ $server != localhost:* && $server != 127.* ]] ||
    grep -qsi ":$(printf %04X "$((10#${server##*:}))") [0:]* 0A" /proc/net/tcp /proc/net/tcp6
}

look() {
  if [[ $server ]] && may_listen; then
    printf '%s\n' "$questions" >"$folder/questions"
    # OpenOCD leaves the board halted after a detach; other servers resume it then, and do not know that monitor
    # command. Both come after the file, since an error ends the file and the board must run again even so.
    timeout -s KILL "$patience" "$gdb" -batch -nx -ex 'set tcp auto-retry off' -ex "target remote $server" \
      -x "$folder/questions" -ex 'monitor resume' -ex detach "$program" >"$folder/gdb" 2>&1
  fi
  if [[ $health ]]; then
    timeout -s KILL "$patience" bash -c "$health" >"$folder/health" 2>&1 || : >"$folder/dead"
  fi
}

{
  sleep "$limit"
  mkdir "$folder/looking" || exit
  : >"$folder/hung"
  look
  kill -KILL 0
} >/dev/null 2>&1 &

"$@"
status=$?
if mkdir "$folder/looking" 2>/dev/null; then look; else wait; fi
exit "$status"
