# shellcheck shell=bash disable=SC2154 # damat's commands set the variables
# Runs a CTest test with its fixtures and the tests that it depends on, and judges each as CTest would.
damat_result=0 damat_skipped=false

damat_ctest_by_harness() {
  local status line=$'(^|\n)[0-9 ]+/[0-9]+ Test +#[^\n]*'
  damat_capture damat_through_ctest
  status=$?
  damat_output_has "$line\\*\\*\\*Skipped" && return 77
  ((status == 0)) && return 0
  damat_output_has "$line\\*\\*\\*Timeout" && return 124
  damat_output_has "$line(Subprocess|Child) aborted" && return 134
  damat_output_has "$line\\*\\*\\*Exception" && return 139
  return 1
}

damat_ctest_directly() {
  local status passed=true reason=
  if [[ $damat_pass_pattern$damat_fail_pattern$damat_skip_pattern ]]; then
    damat_capture damat_direct
    status=$?
    # CTest ends every line with a line feed alone.
    # shellcheck disable=SC2001 # bash would take minutes over a long output
    [[ $damat_output == *$'\r\n'* ]] && damat_output=$(sed 's/\r$//' <<<"$damat_output")
    [[ $damat_output && $damat_output != *$'\n' ]] && damat_output+=$'\n'
  else
    damat_direct
    status=$?
  fi
  if damat_output_has "$damat_fail_pattern"; then
    passed=false reason="the output has '${BASH_REMATCH[0]}', which matches FAIL_REGULAR_EXPRESSION"
  elif [[ $damat_pass_pattern ]] && ! damat_output_has "$damat_pass_pattern"; then
    passed=false reason="the output does not match PASS_REGULAR_EXPRESSION $damat_pass_pattern"
  elif [[ ! $damat_pass_pattern ]] && ((status != 0)); then
    passed=false
  fi
  local verdict=0
  if [[ $status == "$damat_skip_status" ]] || damat_output_has "$damat_skip_pattern"; then
    verdict=77
  elif [[ $passed == "$damat_will_fail" ]]; then
    $passed && reason="it succeeded, but WILL_FAIL is set"
    [[ $reason ]] && echo "FAILED $1: $reason"
    damat_failure "$status"
    return
  fi
  # A crash or a timeout always fails, but a program may also exit with such a status. Only CTest can tell which it was.
  if damat_is_crash_or_timeout "$status"; then
    damat_ctest_by_harness
    return
  fi
  return "$verdict"
}

# $1 is test, needed or cleanup, and $2 the name. After a failure, only cleanups run.
damat_ctest_step() {
  [[ $damat_result == 0 || $1 == cleanup ]] || return
  if declare -F damat_direct >/dev/null; then damat_ctest_directly "$2"; else damat_ctest_by_harness; fi
  local status=$?
  if ((status == 77)); then
    [[ $1 == test ]] && damat_skipped=true
  elif ((status != 0 && damat_result == 0)); then
    damat_result=$status
    [[ $1 == test ]] || echo "FAILED $2, which runs with this test"
  fi
}

damat_ctest_end() {
  ((damat_result == 0)) && $damat_skipped && exit 77
  exit "$damat_result"
}
