#!/usr/bin/env bash
# Measures what interception costs, and runs its differential test at length.
# Usage: bench/interception.sh cost
#        bench/interception.sh transparency [SEQUENCE_COUNT]     (default: 1000000)
set -euo pipefail
export LC_ALL=C.UTF-8 DAMAT_RECORD=none ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=4

bench=$(dirname "$(readlink -f "$0")")
damat=$bench/../damat
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$stage"

# Prints a program's time with the library, divided by that without. The two alternate; the median of 15 ratios counts.
# Arguments: the mutant, and those of cost.c.
print_ratio() {
  for _ in {1..15}; do
    echo "$(./cost "${@:2}") $(DAMAT_MUTANT=$1 LD_PRELOAD=./FAQAS_intercept.so ./cost "${@:2}")"
  done | awk '{ print $2 / $1 }' | sort -n | awk 'NR == 8 { printf "%8.2f", $1 }'
}

# Arguments: a title, the mutant, the way and the port.
print_row() {
  printf '%-58s%s%s\n' "$1" "$(print_ratio "$2" "$3" "$4" 10)" "$(print_ratio "$2" "$3" "$4" 1000)"
}

measure_cost() {
  cp "$bench"/intercept/* .
  "$damat" generate >/dev/null
  gcc -O2 -I"$bench" cost.c -o cost
  printf '%-58s%8s%8s\n' "Time against the program with no library, by connections" 10 1000
  print_row "No model: write to /dev/null" 0 null 21504
  print_row "No model: TCP on another port" 0 whole 21504
  print_row "No model: UDP with a mutant of another model" 2 udp 21502
  print_row "UDP from another port, where a row needs the sender's" 0 udp 21504
  print_row "No model: TCP with a mutant of another model" 2 whole 21502
  for mutant in 0:SS 1:RESIZE; do
    print_row "${mutant#*:} on the TCP sender" "${mutant%:*}" whole 21502
    print_row "${mutant#*:} on the TCP receiver" "${mutant%:*}" whole 21503
    print_row "${mutant#*:} on a TCP receiver that reads header and body" "${mutant%:*}" parts 21503
    print_row "${mutant#*:} on the UDP receiver" "${mutant%:*}" udp 21503
  done
}

# Half of the sequences must give the results of the program with no library, and half the frames of a mutant.
test_transparency() {
  local sources=$bench/../probe-gen/src/test/resources/transparency
  local flags=(-O1 -g '-fsanitize=address,undefined' -fno-sanitize-recover=all)
  local unchanged_count=$(($1 / 22 + 1)) mutated_count=$(($1 / 18 + 1)) first=0 mutant
  cp "$sources"/*.csv "$bench/intercept/DAMAt_configure.sh" .
  gcc "${flags[@]}" -pthread "$sources/transparency.c" -o transparency
  # Observing needs a record, which only a run creates. This keeps the first baseline's.
  echo baseline >tests.csv
  # shellcheck disable=SC2016 # the test script expands it
  echo 'cp -n "$DAMAT_RECORD" blank-record' >DAMAt_run_tests.sh
  "$damat" run --isolation none >/dev/null 2>&1 || true
  cp blank-record record
  gcc "${flags[@]}" -shared -fPIC -DMUTATIONOPT=-2 FAQAS_intercept.c -o library.so
  # No mutant, the mutant of another model, and the nine null mutants.
  for mutant in -2 {9..18}; do
    ./transparency 9 "$first" "$unchanged_count" >expected
    DAMAT_RECORD=$([[ $mutant == -2 ]] && echo record || echo none) DAMAT_MUTANT=$mutant LD_PRELOAD=./library.so \
      ./transparency 9 "$first" "$unchanged_count" | diff expected -
    if cmp -s record blank-record; then echo "The probes observed nothing." >&2 && exit 1; fi
    echo "DAMAT_MUTANT=$mutant: $unchanged_count sequences gave the same results as with no library"
    first=$((first + unchanged_count))
  done
  for mutant in {0..8}; do
    DAMAT_MUTANT=$mutant LD_PRELOAD=./library.so ./transparency "$mutant" "$first" "$mutated_count" >/dev/null
    echo "DAMAT_MUTANT=$mutant: $mutated_count sequences delivered the mutated frames"
    first=$((first + mutated_count))
  done
  echo "$first sequences, no difference"
}

case ${1:-} in
  cost) measure_cost ;;
  transparency) test_transparency "${2:-1000000}" ;;
  *) sed -n 's/^# //; 3,4p' "$bench/interception.sh" >&2 && exit 2 ;;
esac
