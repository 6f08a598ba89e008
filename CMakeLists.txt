cmake_minimum_required(VERSION 3.20)
project(wsn-ids LANGUAGES CXX)
include(cmake/standalone.cmake)
