# What users' CMakeLists can call. Our build and the installed package both include this.

# Builds each target so that qn_meter_stop counts its blocks.
function(quench_count_blocks)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-pc)
    # The program must take the callback, even if only a library that it links needs that.
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "EXECUTABLE")
      target_link_options(${target} INTERFACE LINKER:-u,__sanitizer_cov_trace_pc)
    endif()
  endforeach()
endfunction()
