# shellcheck shell=bash
# Starts Java, for an installed damat and for a checkout alike. The caller says where things are.
: "${damat_script:?}" "${damat_home:?}" "${damat_jar:?}" "${damat_cache:?}" "${damat_training:?}"

damat_java=${JAVA_HOME:+$JAVA_HOME/bin/}java
damat_options=(-XX:+UseSerialGC -XX:-UsePerfData -XX:MaxNewSize=96m -Xlog:disable -Djava.awt.headless=true
  "-Ddamat.home=$damat_home" "-Ddamat.script=$damat_script" "-Ddamat.callerLocale=${LC_ALL-}")

fail() {
  echo "error: $1" >&2
  exit 2
}

# The version is read from a file where Java has one, because asking Java would start it twice.
require_java() {
  local program said advice="Install Java 25 or later (such as the package openjdk-25-jdk-headless), or point JAVA_HOME at it."
  program=$(type -P "$damat_java") || fail "there is no java. $advice"
  program=$(readlink -f "$program")
  if [[ -r ${program%/*/*}/release ]]; then said=$(<"${program%/*/*}/release"); else said=$("$damat_java" -version 2>&1); fi
  [[ $said =~ (JAVA_VERSION=|version )\"(1\.)?([0-9]+)([0-9.]*) ]] || return 0
  ((BASH_REMATCH[3] >= 25)) || fail "$program is Java ${BASH_REMATCH[3]}. $advice"
  # Only the Java that made a cache can use it.
  damat_cache+=-java${BASH_REMATCH[3]}${BASH_REMATCH[4]}.aot
}
require_java

# Java starts much faster from an ahead-of-time cache of the classes that it will load. A run of a tiny workspace shows
# which those are. If the cache cannot be made, an empty file keeps later commands from trying again.
make_cache() {
  local stage java=("$damat_java" "${damat_options[@]}" -XX:TieredStopAtLevel=1)
  flock 9
  [[ $damat_jar -nt $damat_cache ]] && stage=$(mktemp -d) || return
  cp -R --no-preserve=mode "$damat_training/." "$stage"
  java+=("-XX:AOTConfiguration=$stage/classes")
  LC_ALL=C.UTF-8 "${java[@]}" -XX:AOTMode=record -jar "$damat_jar" run "$stage"
  LC_ALL=C.UTF-8 "${java[@]}" -XX:AOTMode=create "-XX:AOTCache=$damat_cache.new" -cp "$damat_jar"
  rm -rf "$stage"
  touch "$damat_cache.new"
  mv -f "$damat_cache.new" "$damat_cache"
}

start() {
  if [[ $damat_jar -nt $damat_cache ]]; then
    (mkdir -p "${damat_cache%/*}" && make_cache 9>"$damat_cache.lock") </dev/null >/dev/null 2>&1
  fi

  # Most commands compute little, and favour a quick start. These two can have a cluster's results to work through.
  case ${1-} in
    merge | report) damat_options+=(-XX:InitialRAMPercentage=2.5 -XX:MinHeapFreeRatio=15) ;;
    *) damat_options+=(-XX:TieredStopAtLevel=1 -Xms64m) ;;
  esac
  [[ -s $damat_cache ]] && damat_options+=("-XX:AOTCache=$damat_cache")

  if [[ -t 1 ]]; then
    { read -r _ damat_columns < <(stty size <&3 2>/dev/null); } 3>&1
    damat_options+=("-Ddamat.columns=$((${damat_columns:-0} > 0 ? damat_columns : 80))")
  fi

  # The locale is UTF-8 so that Java can name any file. The user's scripts get their own back.
  # shellcheck disable=SC2086 # DAMAT_JAVA_OPTIONS is a list of words
  LC_ALL=C.UTF-8 exec "$damat_java" "${damat_options[@]}" ${DAMAT_JAVA_OPTIONS-} -jar "$damat_jar" "$@"
}
