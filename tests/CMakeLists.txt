find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(rapidcheck REQUIRED)

add_library(woad-test-support STATIC support/compile.cpp)
target_include_directories(woad-test-support PUBLIC .)
target_link_libraries(woad-test-support PUBLIC woad::woad fmt::fmt GTest::gtest ${WOAD_SPIRV_TOOLS})

add_test(NAME files COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/file_tests.py $<TARGET_FILE:woad-tool>)
foreach(name IN ITEMS codes command_line layers limits rendering)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest test_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT WOAD=$<TARGET_FILE:woad-tool>)
endforeach()

add_executable(property-tests property_tests.cpp)
target_compile_definitions(property-tests PRIVATE WOAD_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(property-tests PRIVATE woad-test-support GTest::gtest_main rapidcheck)
add_test(NAME properties COMMAND property-tests)
set_tests_properties(properties PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=2000")

add_subdirectory(generator)
add_subdirectory(run)
