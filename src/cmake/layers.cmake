# seepscape_layer(NAME [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the library seepscape_NAME of the sources in the folder NAME. Its include path holds only
# itself and the layers that it uses, so including a header of a higher layer fails to compile.
function(seepscape_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(seepscape_${name} STATIC ${sources})

  # Highway compiles a kernel's file once for each target, so it cannot join a unity build.
  foreach(source IN LISTS sources)
    file(STRINGS ${source} kernel REGEX "hwy/foreach_target")
    if(kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()

  # Parsing these headers is a third of most files' time.
  if(name STREQUAL core)
    target_precompile_headers(seepscape_core PRIVATE
                              <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory>
                              <optional> <span> <string> <vector> <fmt/core.h> <glm/common.hpp>
                              <glm/geometric.hpp> <glm/mat4x4.hpp>)
  else()
    target_precompile_headers(seepscape_${name} REUSE_FROM seepscape_core)
  endif()

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(seepscape_${name} PUBLIC ${view})

  list(TRANSFORM layer_USES PREPEND seepscape_)
  target_link_libraries(seepscape_${name}
                        PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

# seepscape_embed(LAYER FUNCTION PATTERN)
#
# Defines `std::span<const EmbeddedFile> seep::FUNCTION()` in a layer, with the text of each file
# that matches PATTERN.
function(seepscape_embed layer function pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${files}" -DOUTPUT=${output}
            -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  # A library with a generated source is built before all that use it, so this one stands alone.
  add_library(seepscape_${function} STATIC ${output})
  target_link_libraries(seepscape_${function} PRIVATE seepscape_core)
  target_link_libraries(seepscape_${layer} PRIVATE seepscape_${function})
endfunction()
