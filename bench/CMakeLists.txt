add_executable(time-woad time_woad.cpp)
target_link_libraries(time-woad PRIVATE woad::woad)
add_subdirectory(gpu)

add_library(heap-peak MODULE heap_peak.cpp)
set_target_properties(heap-peak PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
