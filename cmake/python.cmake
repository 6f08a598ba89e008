# The Python package, in python/wsn_ids of the build folder, for the interpreter WSN_IDS_PYTHON.

set(WSN_IDS_PYTHON "" CACHE STRING "The Python to build the package wsn_ids for; empty for none")
if(SKBUILD)
  set(WSN_IDS_PYTHON "${Python_EXECUTABLE}")
endif()
if(NOT WSN_IDS_PYTHON OR WSN_IDS_SANITIZE) # Python cannot load a sanitized library
  return()
endif()

# The interpreter is asked each time, since FindPython would remember the answers of an earlier one.
function(wsn_ask_python variable code)
  execute_process(COMMAND "${WSN_IDS_PYTHON}" -c "import sysconfig; ${code}"
                  OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()
wsn_ask_python(wsn_python_include "print(sysconfig.get_path('include'))")
wsn_ask_python(wsn_python_suffix "print(sysconfig.get_config_var('EXT_SUFFIX'))")
wsn_ask_python(wsn_pybind11_hint "import pybind11; print(pybind11.get_include())")
find_path(wsn_pybind11_include pybind11/pybind11.h HINTS "${wsn_pybind11_hint}" NO_CACHE)
if(NOT EXISTS "${wsn_python_include}/Python.h" OR NOT wsn_pybind11_include)
  string(CONCAT wsn_text "the Python package needs pybind11 and the headers of ${WSN_IDS_PYTHON}. "
                         "Debian has them as pybind11-dev and python3-dev.")
  if(SKBUILD)
    message(FATAL_ERROR "${wsn_text}")
  endif()
  # The rest builds without it. Asking for it says why it cannot be had. The glob notices when it can.
  file(GLOB wsn_found CONFIGURE_DEPENDS /usr/include/python3*/Python.h /usr/include/pybind11/pybind11.h)
  message(STATUS "Left out: ${wsn_text}")
  add_custom_target(wsn-ids-python VERBATIM COMMAND "${CMAKE_COMMAND}" -E echo "error: ${wsn_text}" COMMAND false)
  return()
endif()

set(wsn_python_package "${PROJECT_BINARY_DIR}/python/wsn_ids")
file(GLOB wsn_found CONFIGURE_DEPENDS "${wsn_root}/python/core/*.cc")
wsn_batch(wsn_found ${wsn_optimise} ${wsn_found})
add_library(wsn-ids-python MODULE ${wsn_found})
set_target_properties(
  wsn-ids-python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX "${wsn_python_suffix}"
                            LIBRARY_OUTPUT_DIRECTORY "${wsn_python_package}" CXX_VISIBILITY_PRESET hidden
                            INSTALL_RPATH "$ORIGIN/${CMAKE_INSTALL_LIBDIR}" INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(wsn-ids-python SYSTEM PRIVATE "${wsn_python_include}" "${wsn_pybind11_include}")
target_link_libraries(wsn-ids-python PRIVATE wsn-ids-verbs)

file(GLOB wsn_found "${wsn_python_package}/*.py*")
file(REMOVE ${wsn_found} "${wsn_python_package}/py.typed")
file(MAKE_DIRECTORY "${wsn_python_package}")
file(GLOB wsn_found CONFIGURE_DEPENDS "${wsn_root}/python/wsn_ids/*.*")
foreach(wsn_file IN LISTS wsn_found)
  get_filename_component(wsn_name "${wsn_file}" NAME)
  file(CREATE_LINK "${wsn_file}" "${wsn_python_package}/${wsn_name}" SYMBOLIC)
endforeach()

if(SKBUILD)
  # The package's folder is the prefix of a whole installation, so plug-ins can be built against it.
  install(TARGETS wsn-ids-python DESTINATION .)
endif()
