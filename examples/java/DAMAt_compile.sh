#!/bin/bash
javac=${JAVA_HOME:+$JAVA_HOME/bin/}javac
if ! command -v "$javac" >/dev/null; then
  echo "javac is missing. Install the package default-jdk-headless."
  exit 1
fi
"$javac" -d build src/ground/*.java damat/DamatProbes.java
