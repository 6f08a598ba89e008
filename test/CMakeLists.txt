find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*-test.cc" "harness/*.cc")
wsn_batch(sources 1 ${sources})
add_executable(wsn-ids-tests ${sources})
target_link_libraries(wsn-ids-tests PRIVATE wsn-ids wsn-ids-private GTest::gmock_main rapidcheck)
target_compile_definitions(wsn-ids-tests PRIVATE "WSN_IDS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
                                                 "WSN_IDS_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
foreach(fault faulty-disk no-locks)
  add_library(${fault} MODULE faults/${fault}.cc)
  target_link_libraries(${fault} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
add_library(every-kind MODULE plugins/every-kind.cc)
target_compile_options(every-kind PRIVATE -O0)
target_link_libraries(every-kind PRIVATE wsn-ids)
add_dependencies(wsn-ids-tests wsn-ids-cli faulty-disk no-locks every-kind trust-election)
gtest_discover_tests(wsn-ids-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

add_executable(wsn-ids-ns3-suite ns3/runner.cc ns3/wsn-ids-test-suite.cc)
target_compile_options(wsn-ids-ns3-suite PRIVATE -O0)
target_link_libraries(wsn-ids-ns3-suite PRIVATE wsn-ids)
add_test(NAME Ns3Suite.Passes
         COMMAND wsn-ids-ns3-suite --suite=wsn-ids --verbose "--tempdir=${CMAKE_CURRENT_BINARY_DIR}/ns3-suite")

# A test that lacks a package skips itself, and so does a whole file without pytest.
if(wsn_python_package)
  file(GLOB sources CONFIGURE_DEPENDS "python/test_*.py")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_test(NAME Python.${name} COMMAND "${WSN_IDS_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider "${source}")
    set_tests_properties(Python.${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;WSN_IDS_BUILD=${PROJECT_BINARY_DIR}"
                         SKIP_RETURN_CODE 5 SKIP_REGULAR_EXPRESSION "No module named pytest" COST 30)
  endforeach()
endif()
