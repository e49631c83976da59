# shellcheck shell=bash disable=SC2034
buffer_type="unsigned char"
