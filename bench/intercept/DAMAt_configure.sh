#!/bin/bash
# shellcheck disable=SC2034 # damat reads these variables
layouts=layouts.csv
intercept=intercept.csv
