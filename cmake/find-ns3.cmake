# Finds an installed ns-3. Sets wsn_ns3_targets, and wsn_standard, the C++ standard that its headers
# need.

find_package(ns3 QUIET)
if(NOT ns3_FOUND)
  message(FATAL_ERROR
    "wsn-ids found no installed ns-3 of version 3.37 or later. If you have one, name its folder in "
    "CMAKE_PREFIX_PATH. Otherwise install Debian's packages ns3 and libns3-dev if they are that "
    "new, or put this folder in contrib/ of an ns-3 source tree, as doc/guides/install.md describes.")
endif()
# A development version calls itself 3.dev.
if(ns3_VERSION MATCHES "^3\\.[0-9]" AND ns3_VERSION VERSION_LESS 3.37)
  message(FATAL_ERROR
    "The installed ns-3 is ${ns3_VERSION}, and this build needs 3.37 or later. Put this folder in "
    "contrib/ of an ns-3 source tree, as doc/guides/install.md describes.")
endif()
message(STATUS "Building against ns-${ns3_VERSION}, in ${ns3_DIR}")
include("${CMAKE_CURRENT_LIST_DIR}/ns3-includes.cmake")

# ns-3's package does not state its standard.
if(NOT ns3_VERSION MATCHES "^3\\.[0-9]" OR ns3_VERSION VERSION_GREATER_EQUAL 3.46)
  set(wsn_standard 23)
elseif(ns3_VERSION VERSION_GREATER_EQUAL 3.41)
  set(wsn_standard 20)
else()
  set(wsn_standard 17)
endif()

set(wsn_ns3_targets)
foreach(wsn_name core network mobility propagation energy lr-wpan)
  if(TARGET ns3::${wsn_name})
    list(APPEND wsn_ns3_targets ns3::${wsn_name})
  elseif(TARGET ns3::lib${wsn_name})
    list(APPEND wsn_ns3_targets ns3::lib${wsn_name})
  else()
    message(FATAL_ERROR "The ns-3 in ${ns3_DIR} was built without its module ${wsn_name}, which "
                        "wsn-ids needs. Enable that module, and install ns-3 again.")
  endif()
endforeach()
