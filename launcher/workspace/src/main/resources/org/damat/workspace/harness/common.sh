# shellcheck shell=bash
# Functions for the commands with which damat runs one test of any harness.

# Runs a command, shows its output, and keeps that in damat_output. Returns the command's status.
damat_capture() {
  local copy=${DAMAT_COMMANDS:+$DAMAT_COMMANDS.out} status
  [[ $copy ]] || copy=$(mktemp)
  "$@" 2>&1 | tee "$copy"
  status=${PIPESTATUS[0]}
  LC_ALL=C IFS= read -rd '' damat_output <"$copy"
  [[ $DAMAT_COMMANDS ]] || rm -f "$copy"
  return "$status"
}

# Whether that output matches a regular expression. Output need not be valid text, so it is matched byte by byte.
damat_output_has() {
  local LC_ALL=C
  [[ $1 && $damat_output =~ $1 ]]
}

# Whether a status is one that the shell gives for a signal, or the timeout program for its limit.
damat_is_crash_or_timeout() {
  (($1 == 124 || ($1 > 128 && $1 < 160)))
}

# Returns the status of a failure. A harness's 0 or 77 would be taken for a pass or a skip.
damat_failure() {
  return $(($1 == 0 || $1 == 77 ? 1 : $1))
}
