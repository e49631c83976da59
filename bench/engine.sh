# shellcheck shell=bash disable=SC2154 # bench/run sets the variables
# The parts of bench/run that measure the rules and the planner.

heuristics() {
  simulate Heuristics 100
}

differential() {
  local suite_count=${SUITE_COUNT:-200}
  seconds mvn --file "$bench/../pom.xml" --batch-mode --quiet -Dunchecked verify --projects cli --also-make -Dtest=none \
    -Dsurefire.failIfNoSpecifiedTests=false -Dit.test=DifferentialIT -Dsuites="$suite_count" >/dev/null
  echo "differential: $suite_count random suites have the verdicts of the plain loop"
}

# Writes a workspace with one model into $stage/suite. The arguments are the body of main, and the rows.
write_suite() {
  mkdir "$stage/suite"
  printf '#include <sys/random.h>\n#include "FAQAS_dataDrivenMutator.h"\nint main(int argc, char **argv) { %s }\n' "$1" >"$stage/suite/main.c"
  printf '%s\n' FaultModel,DataItem,Span,Type,FaultClass,Threshold,Delta "${@:2}" >"$stage/suite/fault_model.csv"
  echo buffer_type=int >"$stage/suite/DAMAt_configure.sh"
  echo "gcc -DMUTATIONOPT=\$1 main.c -o main" >"$stage/suite/DAMAt_compile.sh"
  echo "exec ./main \"\$DAMAT_TEST\"" >"$stage/suite/DAMAt_run_tests.sh"
}

# Every test applies the mutant or checks the message, but only one does both, and only in half of its executions.
trigger() {
  local killed_count=0 run
  write_suite 'unsigned char coin; getrandom(&coin, 1, 0); int sent = *argv[1] == 119 || coin % 2 ? 200 : 10, message[1] = {sent};
    mutate_FM_M(message); return *argv[1] != 119 && *message != sent;' M,0,1,INT,FVAT,100,1
  printf '%s\n' weak strong >"$stage/suite/tests.csv"
  for ((run = 0; run < 100; run++)); do
    rm -rf "$stage/suite/results"
    "$damat" run "$stage/suite" >/dev/null
    if grep -q ,KILLED, "$stage/suite/results/detailed_results.csv"; then ((++killed_count)); fi
  done
  echo "trigger: KILLED in $killed_count of 100 runs"
  rm -rf "$stage/suite"
}

# Prints damat's own processor time for each of 4,000 executions with a mutant, in microseconds. The argument is the test count.
measure_execution_cpu() {
  local journal=$stage/suite/results/runs/0001/journal.jsonl pid mark ticks=() lines=()
  rm -rf "$stage/suite/results"
  seq -f t%g,10 "$1" >"$stage/suite/tests.csv"
  "$damat" run "$stage/suite" >/dev/null &
  pid=$!
  # Both measurements start after as many executions, so that Java is equally warm.
  for mark in 21000 25000; do
    until [[ -f $journal ]] && (($(wc -l <"$journal") >= mark)); do sleep 1; done
    ticks+=("$(awk '{ print $14 + $15 }' "/proc/$pid/stat")")
    lines+=("$(wc -l <"$journal")")
  done
  kill "$pid"
  wait "$pid" || :
  echo $(((ticks[1] - ticks[0]) * 1000000 / $(getconf CLK_TCK) / (lines[1] - lines[0])))
}

compare_test_counts() {
  local few many
  # shellcheck disable=SC2046 # one argument for each row
  write_suite 'int message[1] = {0}; mutate_FM_M(message);' $(seq -f M,0,1,INT,SS,,%g 60)
  few=$(measure_execution_cpu 500)
  many=$(measure_execution_cpu 10000)
  awk "BEGIN { printf \"CPU time for an execution: $few us with 500 tests, $many us with 10,000; %.2f times\n\", $many / $few }"
  rm -rf "$stage/suite"
}
