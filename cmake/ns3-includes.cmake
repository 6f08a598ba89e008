# ns-3's targets name the include folders of every library on the machine that built it, such as
# Eigen and Python, and CMake refuses a folder that is missing. The modules used here need none.
get_directory_property(wsn_imported IMPORTED_TARGETS)
list(FILTER wsn_imported INCLUDE REGEX "^ns3::")
foreach(wsn_target IN LISTS wsn_imported)
  get_target_property(wsn_folders ${wsn_target} INTERFACE_INCLUDE_DIRECTORIES)
  foreach(wsn_folder IN LISTS wsn_folders)
    if(NOT EXISTS "${wsn_folder}")
      list(REMOVE_ITEM wsn_folders "${wsn_folder}")
    endif()
  endforeach()
  set_target_properties(${wsn_target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${wsn_folders}")
endforeach()
