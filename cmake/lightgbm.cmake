# The optional trainer, wsn-ids-lightgbm. The library finds it at run time.

set(WSN_IDS_LIGHTGBM_PREFIX "${PROJECT_BINARY_DIR}/lightgbm"
    CACHE PATH "A conda environment with liblightgbm")

# A glob, so that the build notices when the environment comes or goes.
file(GLOB wsn_lightgbm CONFIGURE_DEPENDS "${WSN_IDS_LIGHTGBM_PREFIX}/lib/lib_lightgbm.so")
if(wsn_lightgbm)
  add_executable(wsn-ids-lightgbm "${wsn_root}/ids/models/boosting/trainer/main.cc")
  target_include_directories(wsn-ids-lightgbm PRIVATE "${wsn_root}")
  target_include_directories(wsn-ids-lightgbm SYSTEM PRIVATE "${WSN_IDS_LIGHTGBM_PREFIX}/include")
  # The environment's C++ runtime is newer than the system's, and LightGBM needs it.
  target_link_libraries(
    wsn-ids-lightgbm PRIVATE "${wsn_lightgbm}" "${WSN_IDS_LIGHTGBM_PREFIX}/lib/libstdc++.so")
  add_dependencies(wsn-ids wsn-ids-lightgbm)

  # Once installed, it has its own copies of the environment's libraries.
  set_target_properties(wsn-ids-lightgbm PROPERTIES INSTALL_RPATH "$ORIGIN/${wsn_bin_to_lib}/wsn-ids")
  install(TARGETS wsn-ids-lightgbm
          RUNTIME_DEPENDENCIES POST_EXCLUDE_REGEXES "^(/usr)?/lib"
          LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/wsn-ids")
elseif(WSN_IDS_LIGHTGBM_PREFIX STREQUAL "${PROJECT_BINARY_DIR}/lightgbm")
  message(STATUS "No LightGBM in ${WSN_IDS_LIGHTGBM_PREFIX}: the model lightgbm is left out")
  file(REMOVE "${PROJECT_BINARY_DIR}/wsn-ids-lightgbm")
else()
  message(FATAL_ERROR "WSN_IDS_LIGHTGBM_PREFIX is '${WSN_IDS_LIGHTGBM_PREFIX}', which has no "
                      "lib/lib_lightgbm.so. Install liblightgbm from conda-forge there.")
endif()
