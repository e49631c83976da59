# shellcheck shell=bash
# Runs the script before a test, leaves the file $0 to show that it succeeded, and runs the test.
# They are one execution, so that a simulator which the first starts is there for the second.
bash DAMAt_before_test.sh "$@" || exit
: >"$0"
exec bash DAMAt_run_tests.sh "$@"
