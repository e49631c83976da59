# shellcheck shell=bash
# Runs one test of a GoogleTest program.

damat_googletest() {
  damat_capture damat_direct
  local status=$?
  damat_output_has 'Running 0 tests' && exit 2
  if ((status == 0)); then
    damat_output_has '\[  SKIPPED \]' && exit 77
    exit 0
  fi
  damat_failure "$status"
  exit
}
