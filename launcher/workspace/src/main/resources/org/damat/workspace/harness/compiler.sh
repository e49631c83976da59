#!/bin/bash
# Stands in for the compiler of the same name, and adds the two flags that switch the probes on.
here=${0%/*}
while IFS= read -r compiler; do
  if [[ ! ${compiler%/*} -ef $here ]]; then
    # A compiler cache would look for the compiler on the PATH, and find this script again.
    PATH=${PATH//"$here:"/} exec "$compiler" "-DMUTATIONOPT=$MUTATIONOPT" "-I$here/../.." "$@"
  fi
done < <(type -aP "${0##*/}")
echo "${0##*/}: command not found" >&2
exit 127
