#!/bin/bash
# Runs damat, and adds its summary to that of the job, even if a gate is missed.
summary=$DAMAT_WORKSPACE/results/summary.md
started=$(mktemp)

# xargs splits the flags at spaces and keeps quoted ones together, but runs nothing that they hold.
words=$(xargs --no-run-if-empty printf '%s\n' <<<"$DAMAT_FLAGS") || exit 2
flags=()
[[ $words ]] && mapfile -t flags <<<"$words"

"$GITHUB_ACTION_PATH/damat" run "$DAMAT_WORKSPACE" "${flags[@]}"
status=$?
[[ $summary -nt $started ]] && cat "$summary" >>"$GITHUB_STEP_SUMMARY"
rm "$started"
exit "$status"
