if(COMMAND build_lib)
  # ns-3 finds a module's dependencies by searching the text of this file.
  set(wsn_ns3_modules ${libcore} ${libnetwork} ${libmobility} ${libpropagation} ${libenergy} ${liblr-wpan})
  include(cmake/in-tree.cmake)
  return()
endif()

cmake_minimum_required(VERSION 3.21)
project(wsn-ids LANGUAGES CXX)
include(cmake/standalone.cmake)
