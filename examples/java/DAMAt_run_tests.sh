#!/bin/bash
"${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp build ground.Scenarios "$DAMAT_TEST"
