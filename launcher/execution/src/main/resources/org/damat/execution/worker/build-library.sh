# shellcheck shell=bash
# Builds the library that intercepts calls, then runs the compile script $0 if there is one.

# shellcheck disable=SC2086 # CC may hold flags
${CC:-cc} -shared -fPIC -Og -g -DMUTATIONOPT="$1" FAQAS_intercept.c -o FAQAS_intercept.so -ldl || exit
[[ ! -f $0 ]] || exec bash "$0" "$@"
