#!/bin/bash
# Runs the one test named in DAMAT_TEST. Put anything that your tests need, such as a simulator, above the last lines.
# After the build, damat asks ${title} how each test is run, and passes the commands in the file DAMAT_COMMANDS.
# To see them: damat discover --show NAME

# shellcheck disable=SC1090 # damat writes that file
[[ $DAMAT_COMMANDS ]] && source "$DAMAT_COMMANDS"
eval "$(${damat} discover --show="$DAMAT_TEST" || echo exit 2)"
