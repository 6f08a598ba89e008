# `cmake --install`, the CMake package, and CPack's .deb.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(wsn_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/wsn-ids")
file(RELATIVE_PATH wsn_bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(wsn-ids-cli PROPERTIES INSTALL_RPATH "$ORIGIN/${wsn_bin_to_lib}")
# An ns-3 outside the system's folders must still be found once installed.
set_target_properties(wsn-ids wsn-ids-cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS wsn-ids EXPORT wsn-ids-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS wsn-ids-cli)
install(FILES ${wsn_headers} "${PROJECT_BINARY_DIR}/wsn-ids-module.h"
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ns3")
install(DIRECTORY "${wsn_root}/scenarios" DESTINATION share/wsn-ids)
install(DIRECTORY "${wsn_root}/doc" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md ARCHITECTURE.md CONTRIBUTING.md CHANGELOG.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES datasets/README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}/datasets")

install(EXPORT wsn-ids-targets NAMESPACE wsn-ids:: DESTINATION "${wsn_package_dir}")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/package/wsn-ids-config.cmake" @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(ns3 @ns3_VERSION@ EXACT)
include("${CMAKE_CURRENT_LIST_DIR}/ns3-includes.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/wsn-ids-targets.cmake")
]])
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/wsn-ids-config-version.cmake"
                                 VERSION ${wsn_version} COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/ns3-includes.cmake" DESTINATION "${wsn_package_dir}")
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${wsn_package_dir}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_VERSION ${wsn_version})
  set(CPACK_PACKAGE_CONTACT "The wsn-ids project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "LEACH sensor networks under attack, and intrusion detectors")
  set(CPACK_PACKAGE_DESCRIPTION "An ns-3 module and its command-line program. For local use only.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "usr/${CMAKE_INSTALL_LIBDIR}/wsn-ids")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
  file(STRINGS "${wsn_root}/packages.txt" wsn_rows REGEX "^[a-z][^ ]* +ns-3 ")
  list(TRANSFORM wsn_rows REPLACE " .*" "")
  list(JOIN wsn_rows ", " CPACK_DEBIAN_PACKAGE_SUGGESTS) # to build against the headers
  include(CPack)
endif()
