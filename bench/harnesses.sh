# shellcheck shell=bash disable=SC2154 # bench/run sets the variables
# The part of bench/run that times discovered suites against scripts written by hand.

# Runs the workspace $2 as it was discovered, and then with the test script $3.
discovered_and_by_hand() {
  local ours theirs
  bash -c "cd '$2' && '$damat' generate && MUTATIONOPT=-2 bash DAMAt_compile.sh -2" >/dev/null
  ours=$(seconds "$damat" run "$2")
  mv "$2/results" "$stage/discovered"
  sed -i '/^test_harness/d' "$2/DAMAt_configure.sh"
  echo "$3" >"$2/DAMAt_run_tests.sh"
  theirs=$(seconds "$damat" run "$2")
  diff <(cut -d, -f1,13 "$stage/discovered/final_mutants_table.csv") <(cut -d, -f1,13 "$2/results/final_mutants_table.csv")
  awk "BEGIN { printf \"$1: discovered %.1f s, by hand %.1f s; %.2f times as long, same verdicts\n\", $ours, $theirs, $ours / $theirs }"
  rm -rf "$stage/discovered" "$stage/project"
}

# 400 mutants and 20 tests of about a millisecond.
c_project() {
  "$bench/make-suite.sh" "$stage/project" 4 10 20 2
  mkdir "$stage/project/damat"
  mv "$stage/project/fault_model.csv" "$stage/project/damat"
  cd "$stage/project" || exit
}

harnesses() (
  # shellcheck disable=SC2016 # the test script expands it
  local by_hand='../build/suite "$DAMAT_TEST"' test
  c_project
  {
    echo 'cmake_minimum_required(VERSION 3.20)' && echo 'project(suite C)' && echo 'enable_testing()'
    echo 'add_executable(suite suite.c)' && echo 'target_compile_options(suite PRIVATE -O1 -DTESTS=20 -DSTRIDE=2)'
    for test in t{0..19}; do echo "add_test(NAME $test COMMAND suite $test)"; done
  } >CMakeLists.txt
  cmake -B build >/dev/null && "$damat" init damat --discover >/dev/null && echo buffer_type=int >>damat/DAMAt_configure.sh
  discovered_and_by_hand "CTest against a direct start" "$PWD/damat" "$by_hand"

  cd "$stage" && c_project
  {
    echo "project('suite', 'c')" && echo "suite = executable('suite', 'suite.c', c_args: ['-O1', '-DTESTS=20', '-DSTRIDE=2'])"
    for test in t{0..19}; do echo "test('$test', suite, args: '$test')"; done
  } >meson.build
  meson setup build >/dev/null && "$damat" init damat --discover >/dev/null && echo buffer_type=int >>damat/DAMAt_configure.sh
  discovered_and_by_hand "Meson against a direct start" "$PWD/damat" "$by_hand"

  cd "$stage" && cp -R "$bench/junit" project && cd project || exit
  "$damat" init damat --discover >/dev/null
  { echo FaultModel,DataItem,Span,Type,FaultClass,Delta && printf 'Frame,%d,1,INT,SS,1\n' {0..7}; } >damat/fault_model.csv
  "$damat" probes insert --method Link.send --parameter frame --model Frame --workspace damat src/main >/dev/null
  # shellcheck disable=SC2016 # the test script expands them
  discovered_and_by_hand "JUnit against mvn test" "$PWD/damat" 'mvn --offline --quiet -f ../pom.xml -Dtest="$DAMAT_TEST" \
    org.codehaus.mojo:build-helper-maven-plugin:3.9.1:add-source -Dsources="$PWD/damat" test'
)
