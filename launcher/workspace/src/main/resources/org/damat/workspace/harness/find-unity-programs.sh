# shellcheck shell=bash
# Finds the Unity test programs in or below $1, by the words of the totals that they print. Says which options each takes.
export LC_ALL=C
find "$1" -name .git -prune -o -type f -executable ! -name '*.so' ! -name '*.so.*' -print0 | sort -z |
  while IFS= read -rd '' program; do
    read -rn 4 magic <"$program"
    if [[ $magic == $'\177ELF' ]] && grep -qaF ' Ignored ' "$program" && grep -qaF ' Failures ' "$program"; then
      if grep -qaF 'Unity test run ' "$program"; then
        echo "damat-answer fixture $program"
      elif grep -qaE 'UnityParseOptions|ERROR: Unknown Option' "$program"; then
        echo "damat-answer options $program"
      else
        echo "damat-answer plain $program"
      fi
    fi
  done
