find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(python "${Python3_EXECUTABLE}" -B)

# One test for each page. A page that lacked PyTorch, the peers or the window for an example is
# listed as skipped, once its other examples have passed.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/*.md"
  "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/resources/samples/*.md")
foreach(page IN LISTS pages)
  add_test(NAME Examples.${page} COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/run_examples.py"
    --build "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/${page}")
  set_tests_properties(Examples.${page} PROPERTIES LABELS docs SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

add_test(NAME Examples.AWrongPageFails
  COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/run_examples_test.py" "${PROJECT_BINARY_DIR}")
set_tests_properties(Examples.AWrongPageFails PROPERTIES LABELS docs TIMEOUT 600)
