#!/bin/bash
<#if tool == "CMAKE">
# Builds with the options that the build folder has, and switches the probes on. They stay on there, so ship from another folder.
set -e
mkdir -p ${build}
probes=$(realpath ${build})/damat-probes.cmake
cat >"$probes" <<END
add_compile_options("SHELL:-UMUTATIONOPT -DMUTATIONOPT=$1")
include_directories([==[$PWD]==])
END
cmake -S ${sources} -B ${build} -D${include}="$probes"
cmake --build ${build} --parallel "$(nproc)"<#if configuration??> --config "$CMAKE_CONFIG_TYPE"</#if>
<#elseif tool == "MESON">
# Builds with the options that the build folder has, and switches the probes on. They stay on there, so ship from another folder.
set -e
[[ -d ${build}/meson-info ]] || meson setup ${build} ${sources}
probes="-DMUTATIONOPT=$1 -I\"$PWD\""
meson configure ${build}<#if c_args??> -Dc_args=${c_args}" $probes"</#if><#if cpp_args??> -Dcpp_args=${cpp_args}" $probes"</#if>
# Programs that only tests need are not part of the default build.
ninja -C ${build} all meson-test-prereq
<#elseif tool == "MAVEN">
# Compiles the project, the probes and the tests, and notes how Maven would run those. The words after "build" go to mvn.
set -e
workspace=$PWD
cd ${build}
bash "$workspace/DAMAt_harness/maven.sh" build \
  org.codehaus.mojo:build-helper-maven-plugin:3.9.1:add-source -Dsources="$workspace/damat"
<#elseif tool == "UNKNOWN">
# damat found no Makefile and no build folder near the tests. Put the commands that build your program below. They must give the
# compiler -DMUTATIONOPT="$1" -I"$PWD"; the next line does that for cc, gcc and clang. With the setting intercept, none is needed.
PATH=$PWD/DAMAt_harness/compilers:$PATH
<#else>
# Builds everything again with the probes switched on. Build it once more in your usual way before you ship it.
set -e
# These stand in for cc, gcc and clang. Any other compiler must be given -DMUTATIONOPT="$1" -I"$PWD".
PATH=$PWD/DAMAt_harness/compilers:$PATH
cd ${build}
  <#if tool == "CEEDLING">
ceedling clobber test:build_only
  <#elseif tool == "AUTOTOOLS">
make clean
make --jobs "$(nproc)" check TESTS=
  <#else>
make --always-make
  </#if>
</#if>
