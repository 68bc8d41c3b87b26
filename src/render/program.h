#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <string_view>

#include "gl/objects.h"

namespace seep::gl {

/// A linked pair of shaders, from one file of render/shaders/. The file is compiled twice, with
/// VERTEX and then FRAGMENT defined, and may `#include "another.glsl"`.
class Program {
 public:
  /// Each NAME or NAME=VALUE in `options` becomes a macro. With CAPTURED, `Geometry::capture` can
  /// fetch the vertex shader's `display`. Throws RunError with the driver's log.
  explicit Program(std::string_view name, std::string_view options = "");

  /// Makes this the program that draws, and that `set` may be called on.
  Program& use();

  /// A uniform that the shaders do not use is passed over.
  void set(const char* uniform, float value) const;
  void set(const char* uniform, vec2 value) const;
  void set(const char* uniform, vec3 value) const;
  void set(const char* uniform, vec4 value) const;
  void set(const char* uniform, const glm::mat4& value) const;
  void set(const char* uniform, const Texture& texture);

 private:
  struct Kind {
    static GLuint create();
    static void destroy(GLuint id);
  };

  [[nodiscard]] GLint location(const char* uniform) const;

  Name<Kind> name_;
  std::map<std::string, GLint> texture_units_;
};

/// One of a Program's options, or nothing.
inline const char* option(const char* name, bool wanted) {
  return wanted ? name : "";
}

/// Programs that are compiled when they are first used.
class Programs {
 public:
  Program& use(const std::string& name, const std::string& options) {
    return programs_.try_emplace(name + ' ' + options, name, options).first->second.use();
  }

 private:
  std::map<std::string, Program> programs_;
};

}  // namespace seep::gl
