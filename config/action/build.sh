#!/bin/bash
# Builds the damat of this checkout. If the runner's Maven is too old for that, a newer one is used for this build alone.
set -euo pipefail
version=3.10.3

if ! mvn --version 2>/dev/null | grep -E 'Apache Maven (3\.[1-9][0-9]|[4-9])' >/dev/null; then
  archive=$RUNNER_TEMP/apache-maven-$version-bin.tar.gz
  address=https://archive.apache.org/dist/maven/maven-3/$version/binaries/${archive##*/}
  curl --fail --silent --show-error --location --output "$archive" "$address"
  sum=$(curl --fail --silent --show-error --location "$address.sha512")
  sha512sum --check --quiet <<<"${sum%% *}  $archive"
  tar -C "$RUNNER_TEMP" -xf "$archive"
  PATH=$RUNNER_TEMP/apache-maven-$version/bin:$PATH
fi
"$GITHUB_ACTION_PATH/damat" --version
