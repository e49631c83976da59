# shellcheck shell=bash
# Prints "compiler VERSION" for each program named in a line of $1, and in a git work tree
# "commit ID CHANGED UNTRACKED" and "changes DIGEST", of the uncommitted changes to source files.
# The other arguments tell git which files are damat's own.
exec 2>/dev/null
export LC_ALL=C
mapfile -t compilers <<<"$1"
shift

for compiler in "${compilers[@]}"; do
  if [[ $compiler == javac ]]; then
    # Asking javac would start Java, which takes a noticeable time.
    home=${JAVA_HOME:-$(readlink -f "$(type -P javac)")}
    [[ $(<"${home%/bin/javac}/release") =~ JAVA_VERSION=\"([^\"]+) ]] && echo "compiler javac ${BASH_REMATCH[1]}"
  elif version=$("$compiler" --version </dev/null); then
    echo "compiler ${version%%$'\n'*}"
  fi
done

commit=$(git rev-parse --verify --quiet HEAD) || exit 0
files=$(git --no-optional-locks status --porcelain --untracked-files=normal -- :/ "$@") || exit 0
changed=0 untracked=0
while read -r state _; do
  case $state in
    '') ;;
    '??') ((++untracked)) ;;
    *) ((++changed)) ;;
  esac
done <<<"$files"
echo "commit $commit $changed $untracked"
sources=()
for extension in c cc cpp cxx h hh hpp hxx inc ino s S java py; do sources+=(":(top,glob)**/*.$extension"); done
echo "changes $(git diff-index --patch --full-index HEAD -- "${sources[@]}" "$@" | git hash-object --stdin)"
