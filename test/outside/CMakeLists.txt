# A user's own project. .ci/install-check builds it in both ways.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES CXX)

if(WSN_IDS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(wsn-ids GIT_REPOSITORY "${WSN_IDS_GIT_URL}" GIT_TAG "${WSN_IDS_GIT_TAG}")
  FetchContent_MakeAvailable(wsn-ids)
else()
  find_package(wsn-ids 0.1 REQUIRED)
endif()

add_executable(outside ../../examples/wsn-detection.cc)
target_link_libraries(outside PRIVATE wsn-ids::wsn-ids)

# Every public header compiles with nothing but what the package provides.
file(CONFIGURE OUTPUT headers.cc CONTENT "#include \"ns3/wsn-ids-module.h\"\n")
target_sources(outside PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/headers.cc")

# The examples of the first release, as they were.
foreach(example minimal grayhole detection own-attack)
  add_executable(released-${example} EXCLUDE_FROM_ALL ../stored/v1/examples/wsn-${example}.cc)
  target_link_libraries(released-${example} PRIVATE wsn-ids::wsn-ids)
endforeach()
