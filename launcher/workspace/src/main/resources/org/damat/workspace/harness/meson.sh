# shellcheck shell=bash
# Runs a Meson test, and judges it as Meson would.

damat_meson_by_harness() {
  damat_capture damat_through_meson
  local status=$?
  damat_output_has $'\nSkipped: +[1-9]' && exit 77
  ((status == 0)) && exit 0
  damat_output_has $'\nTimeout: +[1-9]' && exit 124
  damat_output_has 'killed by signal ([0-9]+)' && exit $((128 + BASH_REMATCH[1]))
  exit 1
}

# $1 says whether the test is expected to fail. Status 99 is a failure even then.
damat_meson_directly() {
  damat_direct
  local status=$?
  if ! $1 || ((status == 77 || status == 99)); then
    exit "$status"
  elif ((status == 0)); then
    echo "FAILED $DAMAT_TEST: it succeeded, but is expected to fail"
    exit 1
  elif damat_is_crash_or_timeout "$status"; then
    damat_meson_by_harness
  fi
  exit 0
}
