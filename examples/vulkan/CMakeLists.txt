# With woad installed, and on Debian: apt-get install libstb-dev libvulkan-dev mesa-vulkan-drivers
#
#   cmake -B build -DCMAKE_PREFIX_PATH=WHERE_WOAD_IS && cmake --build build && build/attractor picture.png
cmake_minimum_required(VERSION 3.22)
project(attractor CXX)

find_package(woad REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

# The shader's structs, for the host.
set(shader ${PROJECT_SOURCE_DIR}/attractor.wgsl)
add_custom_command(OUTPUT attractor.h COMMAND woad::tool reflect ${shader} -o attractor.h DEPENDS ${shader} VERBATIM)

add_executable(attractor main.cpp attractor.h)
target_compile_definitions(attractor PRIVATE SHADER_PATH="${shader}")
target_include_directories(attractor SYSTEM PRIVATE ${PROJECT_BINARY_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(attractor PRIVATE woad::woad Vulkan::Vulkan)
