add_executable(time-woad time_woad.cpp)
target_link_libraries(time-woad PRIVATE woad::woad)
add_subdirectory(gpu)
