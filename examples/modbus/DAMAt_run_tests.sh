#!/bin/bash
# Each test has a tank of its own on port 1502: in the sandbox, ports are private.
exec 3< <(build/tank)
read -r _ <&3 # until it listens

case $DAMAT_TEST in
  shows_the_level) [[ $(build/panel status) == "level 640 "* ]] ;;
  accepts_a_setpoint) build/panel set 700 ;;
  refuses_an_overflow) ! build/panel set 1200 ;;
  *) exit 1 ;;
esac
