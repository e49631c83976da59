# shellcheck shell=bash
# Runs one case of Robot Framework. Its exit status is the number of failures, so our listener prints what else happened.

damat_robot() {
  damat_capture damat_direct
  local status=$?
  damat_output_has $'\nTIMED OUT ' && exit 124
  if ((status == 0)); then
    damat_output_has $'\nPASSED ' && exit 0
    damat_output_has $'\nSKIPPED ' && exit 77
  fi
  damat_failure "$status"
  exit
}
