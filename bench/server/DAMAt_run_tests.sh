#!/usr/bin/env bash
# Test tN starts the server, sends it a record, and checks byte N in the file that the server wrote.
rm -rf data && mkdir data
./store serve &
until sleep 0.05 && ./store send; do :; done
wait && grep -qx "${DAMAT_TEST#t}=0" data/record
