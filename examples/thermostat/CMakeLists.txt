cmake_minimum_required(VERSION 3.16)
project(thermostat C)
enable_testing()

add_library(thermostat sensor.c controller.c)
target_include_directories(thermostat PUBLIC .)

function(add_thermostat_test name)
  add_executable(${name} tests/${name}.c)
  target_link_libraries(${name} thermostat)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_thermostat_test(heats_when_cold)
add_thermostat_test(rests_when_warm)
