# The build against an installed ns-3.

option(WSN_IDS_TESTS "Build the tests and examples" OFF)
option(WSN_IDS_BENCH "Build the benchmarks" OFF)
option(WSN_IDS_WERROR "Treat compiler warnings as errors" OFF)
set(WSN_IDS_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=; with fuzzer-no-link, the fuzzers are linked")

include("${CMAKE_CURRENT_LIST_DIR}/inputs.cmake")
if(wsn_missing)
  list(JOIN wsn_missing " " wsn_missing)
  message(FATAL_ERROR "wsn-ids needs these libraries (Debian's names): ${wsn_missing}")
endif()
find_package(ns3 REQUIRED)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra ${wsn_options})
if(WSN_IDS_WERROR)
  add_compile_options(-Werror)
endif()
if(WSN_IDS_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${WSN_IDS_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(NS3_ASSERT_ENABLE _GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${WSN_IDS_SANITIZE})
endif()

# The same flat folder of headers that ns-3 makes for its modules.
set(wsn_staged "${PROJECT_BINARY_DIR}/include/ns3")
file(GLOB wsn_found "${wsn_staged}/*")
file(REMOVE ${wsn_found} "${wsn_staged}/wsn-ids-module.h")
file(MAKE_DIRECTORY "${wsn_staged}")
set(wsn_umbrella "#pragma once\n")
foreach(wsn_header IN LISTS wsn_headers)
  get_filename_component(wsn_name "${wsn_header}" NAME)
  file(CREATE_LINK "${wsn_header}" "${wsn_staged}/${wsn_name}" SYMBOLIC)
  string(APPEND wsn_umbrella "#include \"ns3/${wsn_name}\"\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/wsn-ids-module.h" CONTENT "${wsn_umbrella}")
file(CREATE_LINK "${PROJECT_BINARY_DIR}/wsn-ids-module.h" "${wsn_staged}/wsn-ids-module.h" SYMBOLIC)

# What the module's own code needs beyond the public headers.
add_library(wsn-ids-private INTERFACE)
target_include_directories(wsn-ids-private INTERFACE "${wsn_root}")
target_include_directories(wsn-ids-private SYSTEM INTERFACE ${wsn_include_dirs})
target_link_libraries(wsn-ids-private INTERFACE ${wsn_links} OpenMP::OpenMP_CXX)

add_library(wsn-ids SHARED ${wsn_plain_sources} ${wsn_ns3_sources})
target_include_directories(wsn-ids PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
add_library(wsn-ids::wsn-ids ALIAS wsn-ids)
target_compile_features(wsn-ids PUBLIC cxx_std_17)
target_compile_options(wsn-ids PRIVATE -fno-semantic-interposition)
target_link_libraries(
  wsn-ids
  PUBLIC ns3::libcore ns3::libnetwork ns3::libmobility ns3::libpropagation ns3::libenergy
         ns3::liblr-wpan
  PRIVATE "$<BUILD_INTERFACE:wsn-ids-private>")
set_source_files_properties(${wsn_ns3_sources} PROPERTIES COMPILE_DEFINITIONS
  "NS3_LOG_ENABLE;WSN_IDS_NS3_VERSION=\"${ns3_VERSION}\"")

add_executable(wsn-ids-cli ${wsn_cli_sources})
set_target_properties(wsn-ids-cli PROPERTIES OUTPUT_NAME wsn-ids)
target_compile_options(wsn-ids-cli PRIVATE -O1)
target_link_libraries(wsn-ids-cli PRIVATE wsn-ids wsn-ids-private)

include("${CMAKE_CURRENT_LIST_DIR}/install.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/lightgbm.cmake")

if(WSN_IDS_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(test)
endif()
if(WSN_IDS_TESTS OR WSN_IDS_SANITIZE MATCHES "fuzzer")
  add_subdirectory(test/fuzz)
endif()
if(WSN_IDS_BENCH)
  add_subdirectory(bench)
endif()
