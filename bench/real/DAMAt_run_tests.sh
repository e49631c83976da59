#!/usr/bin/env bash
./suite "$DAMAT_TEST"
