# With woad installed:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=WHERE_WOAD_IS && cmake --build build && build/describe
#
# Or, without CMake: cc main.c $(pkg-config --cflags --libs woad)
cmake_minimum_required(VERSION 3.22)
project(describe C)

find_package(woad REQUIRED)
add_executable(describe main.c)
target_link_libraries(describe PRIVATE woad::woad)
