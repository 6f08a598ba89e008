# How the sources are compiled: in which batches, and how well optimised.
#
# Most of a small file's compile time goes to the headers and templates that it shares with its
# neighbours, so related files are compiled as one. CMake's own unity build cannot give each batch
# its own flags, and does not reach the targets that ns-3 makes.

option(WSN_IDS_BATCHES "Compile related files together, which makes a whole build faster" ON)

# A file belongs to the first batch whose pattern matches its path. The best optimised come first,
# because the linker keeps the first copy of a template that several batches use. Code that needs
# ns-3 and code that does not never share a batch.
set(wsn_batch_table
    "kernels      -O3  ids/(numeric|resample|explain)/|ids/models/(neural|trees|knn|svm|boosting/exact-gradients)"
    "tables       -O3  datasets/|ids/preprocess/|ids/evaluate/wsn-metrics|ids/provenance/(blends|row-sketch)"
    "model        -O2  model/"
    "results      -O1  (support|results)/"
    "learning     -O1  ids/"
    "jobs         -O1  jobs/"
    "helper       -O1  helper/"
    "cli          -O1  cli/"
    "python       -O2  python/"
    "test-model   -O0  test/(model|datasets|harness)/"
    "test-ids     -O0  test/(ids|results|support)/"
    "test-cli     -O0  test/(cli|project|helper)/")

# Sets `variable` to the files that compile the given sources. They get the table's optimisation
# if `optimise`, a generator expression, is 1.
function(wsn_batch variable optimise)
  set(left ${ARGN})
  set(files)
  foreach(row IN LISTS wsn_batch_table)
    separate_arguments(row UNIX_COMMAND "${row}")
    list(POP_FRONT row name level pattern)
    set(text "")
    foreach(source IN LISTS left)
      file(RELATIVE_PATH path "${wsn_root}" "${source}")
      if(path MATCHES "^(${pattern})")
        list(REMOVE_ITEM left "${source}")
        set(file "${source}")
        if(WSN_IDS_BATCHES)
          set(file "${CMAKE_CURRENT_BINARY_DIR}/batches/${name}.cc")
          # NS_LOG_COMPONENT_DEFINE gives each source a variable g_log.
          string(MAKE_C_IDENTIFIER "g_log_${path}" log)
          string(APPEND text "#define g_log ${log}\n#include \"${path}\"\n#undef g_log\n")
        endif()
        list(APPEND files "${file}")
        set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS "$<${optimise}:${level}>")
      endif()
    endforeach()
    if(text)
      file(CONFIGURE OUTPUT "${file}" CONTENT "${text}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES files)
  set(${variable} ${files} ${left} PARENT_SCOPE)
endfunction()
