#!/bin/bash
# The damat script runs this workspace once after each build, to learn which classes a run loads.
# It is apart from damat-pipeline/ because users edit that one to run their own tests.
# shellcheck disable=SC2034
buffer_type=int
