# shellcheck shell=bash disable=SC2154 # common.sh sets damat_output
# Runs one case of a Unity program. Many programs cannot select exactly one, so a case is judged by its own line of output.

# Whether the case named $1 has the result $2, in colour or not.
damat_unity_says() {
  [[ $damat_output == *":$1:$2"* || $damat_output == *":$1:"$'\e['??m"$2"* ]]
}

# Unity's exit status is the number of failures. It means a crash only if the program never printed its totals.
damat_unity_fails() {
  damat_output_has ' Tests [0-9]+ Failures' && exit 1
  damat_failure "$1"
  exit
}

damat_unity() {
  damat_capture damat_direct
  local status=$?
  damat_unity_says "$1" FAIL && exit 1
  damat_unity_says "$1" IGNORE && exit 77
  damat_unity_says "$1" PASS || damat_unity_fails "$status"
  # A program may fail after all its cases have passed, as it does when a sanitizer finds a leak.
  ((status == 0)) || damat_output_has ' Tests [1-9][0-9]* Failures' || damat_unity_fails "$status"
  exit 0
}

# $1 is the group and $2 the case.
damat_unity_fixture() {
  damat_capture damat_direct || damat_unity_fails $?
  damat_output_has "IGNORE_TEST\\($1, $2\\)|TEST\\($1, $2\\)[^"$'\n'"]*IGNORE" && exit 77
  damat_output_has "TEST\\($1, $2\\)" || exit 2
  exit 0
}
