# CTest includes this for quench_discover_tests, with `program`, `prefix`, `arguments` and
# `properties` set.

execute_process(COMMAND "${program}" list OUTPUT_VARIABLE names RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
  # This test fails, and says why.
  get_filename_component(name "${program}" NAME)
  add_test("${prefix}${name}.list" "${program}" list)
endif()

# The descriptions of a property make one test.
string(REGEX REPLACE "/[^\n]*" "" names "${names}")
string(REGEX MATCHALL "[^\n]+" names "${names}")
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  add_test("${prefix}${name}" "${program}" ${arguments} --filter "${name}")
  if(properties)
    set_tests_properties("${prefix}${name}" PROPERTIES ${properties})
  endif()
endforeach()
