find_package(Catch2 2 REQUIRED)
find_package(ZLIB REQUIRED)
include(Catch)
# The system's, which is the one that has its packages.
find_program(SEEPSCAPE_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(seepscape_tests ${sources})
target_include_directories(seepscape_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seepscape_tests PRIVATE seepscape_cli Catch2::Catch2 OpenEXR::OpenEXR ZLIB::ZLIB)
target_compile_definitions(seepscape_tests PRIVATE
                           CATCH_CONFIG_FAST_COMPILE
                           SEEPSCAPE_PROGRAM="$<TARGET_FILE:seepscape>"
                           SEEPSCAPE_SOURCE="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the product, so they are built to compile quickly: many as one,
# and with no sanitizer of their own.
target_compile_options(seepscape_tests PRIVATE -O0 -fno-sanitize=all)
set_target_properties(seepscape_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 22)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The linker keeps the first copy of an inline function. It must be the product's, which is optimised.
set(optimised render batch water foliage terrain noise objects wind flock world io core)
list(TRANSFORM optimised REPLACE ".+" "$<TARGET_FILE:seepscape_\\0>")
target_link_options(seepscape_tests PRIVATE LINKER:--whole-archive ${optimised} LINKER:--no-whole-archive)
add_dependencies(seepscape_tests seepscape)
if(SEEPSCAPE_FUZZ)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER}
                          -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
                  OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
  target_link_libraries(seepscape_tests PRIVATE -Wl,--whole-archive ${libfuzzer} -Wl,--no-whole-archive)
endif()

catch_discover_tests(seepscape_tests TEST_SPEC "~[slow]~[.]" PROPERTIES TIMEOUT 300)
catch_discover_tests(seepscape_tests TEST_SPEC "[slow]" PROPERTIES TIMEOUT 300 LABELS slow)

add_test(NAME "what each release promised still holds"
         COMMAND ${SEEPSCAPE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/release/net.py check $<TARGET_FILE:seepscape>)
set_tests_properties("what each release promised still holds" PROPERTIES TIMEOUT 900 COST 100 LABELS slow)

add_test(NAME "the tutorial's commands make its pictures"
         COMMAND ${SEEPSCAPE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/manual/tutorial.py $<TARGET_FILE:seepscape>)
set_tests_properties("the tutorial's commands make its pictures" PROPERTIES TIMEOUT 600 COST 90 LABELS slow)
