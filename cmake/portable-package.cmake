# Read by cpack. A package must run on any processor of its architecture, so it comes from a build
# of its own, without this machine's vector instructions.

message(STATUS "Building wsn-ids for any processor of this architecture")
execute_process(
  COMMAND "${CMAKE_COMMAND}" -S "${CPACK_WSN_IDS_SOURCE}" -B "${CPACK_WSN_IDS_BUILD}"
          -G "${CPACK_CMAKE_GENERATOR}" -DWSN_IDS_NATIVE=OFF -DCMAKE_INSTALL_PREFIX=/usr
          "-DCMAKE_CXX_COMPILER_LAUNCHER=${CPACK_WSN_IDS_LAUNCHER}"
  COMMAND_ERROR_IS_FATAL ANY)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${CPACK_WSN_IDS_BUILD}" --parallel ${cores}
                COMMAND_ERROR_IS_FATAL ANY)
set(CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_WSN_IDS_BUILD};wsn-ids;ALL;/")
