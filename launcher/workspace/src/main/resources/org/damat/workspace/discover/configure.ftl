#!/bin/bash
# shellcheck disable=SC2034 # damat reads these variables
# The settings of this workspace. Paths start from here. Each is also a flag: see damat run --help.

<#if tool == "MAVEN">
target=java
<#else>
# The C type of one element of the buffers that you pass to the probes.
buffer_type="unsigned char"

# The program includes FAQAS_dataDrivenMutator.h from this folder.
header_dir=.
</#if>

# Builds and tests write here.
project_root=${root}
<#if configuration??>

# The configuration to build and test.
export CMAKE_CONFIG_TYPE=${configuration}
</#if>
