#!/bin/bash
# Like make or ctest, this hides how the program ended.
build/commands "$DAMAT_TEST" || exit 1
