#!/bin/bash
shown=$(build/battery | build/dashboard)

shows() {
  grep -qxF "$1" <<<"$shown" || { echo "FAILED $DAMAT_TEST: the dashboard does not show '$1'" && exit 1; }
}

case $DAMAT_TEST in
  shows_the_supply) shows "voltage 12.6 V" && shows "current 1.50 A" ;;
  shows_the_cells) shows "temperature 25 degC" && shows "charge 80 %" ;;
  loses_no_frame) [[ $shown != *warning* ]] ;;
  shows_the_mode) shows "mode STANDBY" ;;
  *) exit 1 ;;
esac
