# Reads sources.txt and packages.txt. Sets:
#   wsn_root, wsn_version
#   wsn_plain_sources, wsn_ns3_sources, wsn_cli_sources, wsn_headers
#   wsn_include_dirs, wsn_links, wsn_missing (the Debian packages that were not found)
#   wsn_options (compiler flags for all of the module's code)

get_filename_component(wsn_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set_property(
  DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  "${wsn_root}/sources.txt" "${wsn_root}/packages.txt" "${wsn_root}/support/wsn-version.h")

file(STRINGS "${wsn_root}/support/wsn-version.h" wsn_version REGEX "VERSION = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" wsn_version "${wsn_version}")

set(wsn_plain_sources)
set(wsn_ns3_sources)
set(wsn_headers)
file(STRINGS "${wsn_root}/sources.txt" wsn_rows REGEX "^[a-z]")
foreach(wsn_row IN LISTS wsn_rows)
  separate_arguments(wsn_row UNIX_COMMAND "${wsn_row}")
  list(GET wsn_row 0 wsn_folder)
  file(GLOB_RECURSE wsn_found CONFIGURE_DEPENDS "${wsn_root}/${wsn_folder}/*.cc")
  list(FILTER wsn_found EXCLUDE REGEX "/main\\.cc$")
  if("plain" IN_LIST wsn_row)
    list(APPEND wsn_plain_sources ${wsn_found})
  else()
    list(APPEND wsn_ns3_sources ${wsn_found})
  endif()
  file(GLOB_RECURSE wsn_found CONFIGURE_DEPENDS "${wsn_root}/${wsn_folder}/wsn-*.h")
  list(APPEND wsn_headers ${wsn_found})
endforeach()
file(GLOB wsn_cli_sources CONFIGURE_DEPENDS "${wsn_root}/cli/*.cc")

set(wsn_include_dirs)
set(wsn_links)
set(wsn_missing)
file(STRINGS "${wsn_root}/packages.txt" wsn_rows REGEX "^[a-z][^ ]* +module ")
foreach(wsn_row IN LISTS wsn_rows)
  separate_arguments(wsn_row UNIX_COMMAND "${wsn_row}")
  list(GET wsn_row 0 wsn_package)
  list(GET wsn_row 2 wsn_header)
  list(GET wsn_row 3 wsn_library)
  string(MAKE_C_IDENTIFIER "WSN_IDS_${wsn_package}" wsn_key)
  find_path(${wsn_key}_INCLUDE "${wsn_header}" PATH_SUFFIXES hdf5/serial)
  list(APPEND wsn_include_dirs "${${wsn_key}_INCLUDE}")
  if(NOT wsn_library STREQUAL "-")
    find_library(${wsn_key}_LIBRARY "${wsn_library}" PATH_SUFFIXES hdf5/serial)
    list(APPEND wsn_links "${${wsn_key}_LIBRARY}")
  endif()
  if(NOT ${wsn_key}_INCLUDE OR (NOT wsn_library STREQUAL "-" AND NOT ${wsn_key}_LIBRARY))
    list(APPEND wsn_missing "${wsn_package}")
  endif()
endforeach()
list(REMOVE_DUPLICATES wsn_include_dirs)

# The page's style, markup and script, and the C that runs an exported network, are compiled in,
# each as a string literal in NAME.inc.
file(GLOB wsn_found CONFIGURE_DEPENDS "${wsn_root}/results/report/assets/*")
list(APPEND wsn_found "${wsn_root}/ids/models/neural/quantised/runtime.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wsn_found})
foreach(wsn_asset IN LISTS wsn_found)
  get_filename_component(wsn_name "${wsn_asset}" NAME)
  file(READ "${wsn_asset}" wsn_text)
  file(CONFIGURE OUTPUT "assets/${wsn_name}.inc" CONTENT [[R"asset(@wsn_text@)asset"]] @ONLY)
endforeach()
list(APPEND wsn_include_dirs "${CMAKE_CURRENT_BINARY_DIR}/assets")

find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
  list(APPEND wsn_missing libomp-dev)
endif()

# Without contraction, a seed gives the same records whatever instructions the processor has.
set(wsn_options -ffp-contract=off -fno-math-errno)
# A tight loop that straddles two lines of the cache can take a third longer.
list(APPEND wsn_options -falign-loops=64)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It takes each source in a batch for a header, whose private types other files could see. On
  # Arm, it also remarks on what GCC 10 changed.
  list(APPEND wsn_options -Wno-subobject-linkage -Wno-psabi)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/batches.cmake")
