find_library(NOISE_LIBRARY noise REQUIRED)

add_executable(seepscape_benchmark kernels.cpp stb_peers.cpp)
target_link_libraries(seepscape_benchmark PRIVATE seepscape_scene ${NOISE_LIBRARY})
target_include_directories(seepscape_benchmark SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
