# The build against an installed ns-3.

option(WSN_IDS_TESTS "Build the tests and examples" OFF)
option(WSN_IDS_BENCH "Build the benchmarks" OFF)
option(WSN_IDS_FUZZ "Compile the fuzz targets" OFF)
option(WSN_IDS_WERROR "Treat compiler warnings as errors" OFF)
set(WSN_IDS_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=; with fuzzer-no-link, the fuzzers are linked")

include("${CMAKE_CURRENT_LIST_DIR}/inputs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/find-ns3.cmake")
if(wsn_missing)
  list(JOIN wsn_missing " " wsn_missing)
  message(FATAL_ERROR "wsn-ids needs these libraries (Debian's names): ${wsn_missing}\n"
                      "If they are in a folder of your own, name it in CMAKE_PREFIX_PATH.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD ${wsn_standard})
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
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

# Other build types, and builds with sanitizers, keep their own optimisation.
set(wsn_optimise "$<CONFIG:Release>")
if(WSN_IDS_SANITIZE)
  set(wsn_optimise 0)
endif()
wsn_batch(wsn_sources ${wsn_optimise} ${wsn_plain_sources} ${wsn_ns3_sources})
list(FILTER wsn_cli_sources EXCLUDE REGEX "/main\\.cc$")
wsn_batch(wsn_cli_sources ${wsn_optimise} ${wsn_cli_sources})

# The verbs, which the program and the Python package share. They come first, so that their long
# batch is not compiled last and alone.
add_library(wsn-ids-verbs OBJECT ${wsn_cli_sources})
set_target_properties(wsn-ids-verbs PROPERTIES POSITION_INDEPENDENT_CODE ON OPTIMIZE_DEPENDENCIES ON)
target_link_libraries(wsn-ids-verbs PUBLIC wsn-ids wsn-ids-private)

add_executable(wsn-ids-cli cli/main.cc)
set_target_properties(wsn-ids-cli PROPERTIES OUTPUT_NAME wsn-ids)
target_link_libraries(wsn-ids-cli PRIVATE wsn-ids-verbs)

add_library(wsn-ids SHARED ${wsn_sources})
target_include_directories(wsn-ids PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
add_library(wsn-ids::wsn-ids ALIAS wsn-ids)
target_compile_features(wsn-ids PUBLIC cxx_std_${wsn_standard})
# The library calls its own functions directly, and not a program's less optimised copies of them.
target_compile_options(wsn-ids PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
target_link_options(wsn-ids PRIVATE LINKER:-Bsymbolic-functions)
target_compile_definitions(wsn-ids PRIVATE NS3_LOG_ENABLE "WSN_IDS_NS3_VERSION=\"${ns3_VERSION}\""
                                           "WSN_IDS_SOURCE_DIR=\"${wsn_root}\"")
target_link_libraries(wsn-ids PUBLIC ${wsn_ns3_targets} PRIVATE "$<BUILD_INTERFACE:wsn-ids-private>")

include("${CMAKE_CURRENT_LIST_DIR}/install.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/lightgbm.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/python.cmake")

set(WSN_IDS_PLUGIN "" CACHE FILEPATH "A source, which the target wsn-ids-plugin builds as a .so beside it")
if(EXISTS "${WSN_IDS_PLUGIN}")
  get_filename_component(wsn_folder "${WSN_IDS_PLUGIN}" DIRECTORY)
  get_filename_component(wsn_name "${WSN_IDS_PLUGIN}" NAME_WLE)
  add_library(wsn-ids-plugin MODULE EXCLUDE_FROM_ALL "${WSN_IDS_PLUGIN}")
  set_target_properties(wsn-ids-plugin PROPERTIES PREFIX "" OUTPUT_NAME "${wsn_name}"
                                                  LIBRARY_OUTPUT_DIRECTORY "${wsn_folder}")
  target_compile_options(wsn-ids-plugin PRIVATE -Wno-error)
  target_link_libraries(wsn-ids-plugin PRIVATE wsn-ids)
endif()

if(WSN_IDS_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(test)
endif()
if(WSN_IDS_FUZZ OR WSN_IDS_SANITIZE MATCHES "fuzzer")
  add_subdirectory(test/fuzz)
endif()
if(WSN_IDS_BENCH)
  add_subdirectory(bench)
endif()
