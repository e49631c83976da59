# shellcheck shell=bash
# Sources the script $0 and writes to the file $1 the variables named by the other arguments, then the names of
# all variables, then the environment, each ended by a NUL. The answer comes from a trap because the script may call exit.
damat_answer=$1
shift
damat_names=("$@")
set --

bash -O extglob -n "$0" || exit

# A variable that happens to be in the caller's environment, such as "build", is no setting. It is hidden
# from the script, and handed on unless the script exports its own.
damat_hidden=()
for damat_name in "${damat_names[@]}"; do
  [[ -v $damat_name ]] && damat_hidden+=("$damat_name=${!damat_name}")
  unset "$damat_name"
done

damat_report() {
  # The elements of an array come out as lines.
  local IFS=$'\n'
  {
    for damat_name in "${damat_names[@]/%/[*]}"; do
      printf '%s\0' "${!damat_name-}"
    done
    # A bash that was built without completion lacks compgen.
    printf '%s\0' "$(compgen -v 2>/dev/null)" "${damat_hidden[@]}"
    /usr/bin/env -0
  } >|"$damat_answer"
}

trap damat_report EXIT
# shellcheck source=/dev/null
source "$0"
damat_report
