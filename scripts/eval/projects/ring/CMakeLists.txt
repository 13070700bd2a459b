cmake_minimum_required(VERSION 3.20)
project(ring C)

include(CheckIncludeFile)
foreach(header stdint.h stdlib.h string.h unistd.h)
  check_include_file(${header} HAVE_${header})
endforeach()

add_library(ring src/ring.c)
target_include_directories(ring PUBLIC src)
add_executable(ring_test test/ring_test.c)
target_link_libraries(ring_test ring)

enable_testing()
foreach(name empty order full wrap)
  foreach(size 2 3 8 64)
    add_test(NAME ${name}_${size} COMMAND ring_test ${name} ${size})
  endforeach()
endforeach()
