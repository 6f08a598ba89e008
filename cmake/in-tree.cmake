# The build in contrib/ of an ns-3 tree. ns-3 names a module after its folder.

get_filename_component(wsn_module "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
include("${CMAKE_CURRENT_LIST_DIR}/inputs.cmake")
if(wsn_missing)
  list(JOIN wsn_missing " " wsn_missing)
  message(${HIGHLIGHTED_STATUS}
          "${wsn_module} will not be built. It needs these libraries (Debian's names): ${wsn_missing}")
  return()
endif()

# ns-3 publishes a header as a stub that includes it, and keeps the stub when an upgrade moves it.
file(GLOB wsn_stubs "${CMAKE_HEADER_OUTPUT_DIRECTORY}/wsn-*.h")
foreach(wsn_stub IN LISTS wsn_stubs)
  if(EXISTS "${wsn_stub}")
    file(READ "${wsn_stub}" wsn_text)
    if(wsn_text MATCHES "^#include \"(/[^\"]+)\"")
      if(NOT EXISTS "${CMAKE_MATCH_1}")
        file(REMOVE "${wsn_stub}")
      endif()
    endif()
  endif()
endforeach()

# ns-3 wants the headers' paths from the module's folder.
list(TRANSFORM wsn_headers REPLACE "^.*/contrib/[^/]+/" "")

separate_arguments(wsn_openmp UNIX_COMMAND "${OpenMP_CXX_FLAGS}")
add_compile_options(${wsn_options} ${wsn_openmp})
# The code that does not know ns-3 is optimised in every profile.
wsn_batch(wsn_plain_sources 1 ${wsn_plain_sources})
wsn_batch(wsn_ns3_sources 0 ${wsn_ns3_sources})
wsn_batch(wsn_cli_sources 0 ${wsn_cli_sources})
set_source_files_properties(${wsn_plain_sources} PROPERTIES COMPILE_DEFINITIONS
                            "NDEBUG;WSN_IDS_SOURCE_DIR=\"${wsn_root}\"")
set_source_files_properties(${wsn_ns3_sources} PROPERTIES COMPILE_DEFINITIONS
                            "WSN_IDS_NS3_VERSION=\"${NS3_VER}\"")

# ns-3's precompiled headers were made with other flags.
set(PRECOMPILE_HEADERS_ENABLED OFF)

build_lib(
  LIBNAME ${wsn_module}
  SOURCE_FILES ${wsn_plain_sources} ${wsn_ns3_sources}
  HEADER_FILES ${wsn_headers}
  LIBRARIES_TO_LINK ${wsn_ns3_modules} ${wsn_links} ${OpenMP_CXX_LIBRARIES}
  TEST_SOURCES test/ns3/wsn-ids-test-suite.cc)

# The library has the module's name, so the program needs another.
build_exec(
  EXECNAME wsn-ids-cli
  SOURCE_FILES ${wsn_cli_sources}
  LIBRARIES_TO_LINK ${lib${wsn_module}} ${wsn_links} ${OpenMP_CXX_LIBRARIES}
  EXECUTABLE_DIRECTORY_PATH "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/contrib/${wsn_module}")

# Given afterwards, since ns-3 would export them. Older versions compile in an object library.
list(REMOVE_ITEM wsn_include_dirs ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
foreach(wsn_target ${lib${wsn_module}} ${lib${wsn_module}}-obj wsn-ids-cli)
  if(TARGET ${wsn_target})
    target_include_directories(${wsn_target} PRIVATE "${wsn_root}")
    target_include_directories(${wsn_target} SYSTEM PRIVATE ${wsn_include_dirs})
  endif()
endforeach()
