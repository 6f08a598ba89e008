find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS "*.cc")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(bench-${name} "${source}")
  target_link_libraries(bench-${name} PRIVATE wsn-ids wsn-ids-private benchmark::benchmark)
  target_compile_definitions(bench-${name} PRIVATE "WSN_IDS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
endforeach()
