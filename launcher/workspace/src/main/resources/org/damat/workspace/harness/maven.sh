# shellcheck shell=bash
# "build" compiles the Maven project in this folder and its tests. Surefire and Failsafe are given our stand-in for java, which
# writes down how they would run the tests, and runs none. "forks" prints what was written down, and builds first if need be.
set -e
here=${0%/*}

build() (
  rm -rf "$here/maven/forks"
  mkdir -p "$here/maven/forks"
  mvn=mvn goal=test
  [[ -x mvnw ]] && ! command -v mvn >/dev/null && mvn=./mvnw
  grep -rqs --include=pom.xml maven-failsafe-plugin . && goal=verify
  export DAMAT_MAVEN_PID=$BASHPID
  exec "$mvn" --batch-mode --quiet "$@" "$goal" -Djvm="$here/maven/bin/java" -DforkCount=1 -DreuseForks=true -DfailIfNoTests=false \
    -Dsurefire.useModulePath=false -Dfailsafe.useModulePath=false
)

if [[ $1 == build ]]; then
  build "${@:2}"
else
  [[ -d $here/maven/forks ]] || build
  find "$here/maven/forks" -type f -print0 | sort -z | xargs -0 --no-run-if-empty cat
fi
