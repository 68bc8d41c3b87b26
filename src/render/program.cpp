#include "render/program.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "render/shader_files.h"

namespace seep::gl {
namespace {

std::string expand(std::string_view name) {
  const auto files = shader_files();
  const auto file = std::find_if(files.begin(), files.end(),
                                 [&](const EmbeddedFile& each) { return each.name == name; });
  if (file == files.end()) throw RunError(fmt::format("there is no shader {}.glsl", name));
  std::string source;
  for (const std::string_view line : split(file->text, '\n')) {
    source += line.starts_with("#include") ? expand(split(split(line, '"')[1], '.')[0])
                                           : std::string(line) + '\n';
  }
  return source;
}

}  // namespace

GLuint Program::Kind::create() {
  return glCreateProgram();
}
void Program::Kind::destroy(GLuint id) {
  glDeleteProgram(id);
}

Program::Program(std::string_view name, std::string_view options) {
  std::string body;
  for (const std::string_view option : split(options, ' ')) {
    if (!option.empty()) body += fmt::format("#define {}\n", option);
  }
  std::replace(body.begin(), body.end(), '=', ' ');
  body += expand(name);

  std::array<char, 2000> log{};
  std::string logs;
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    // VARYING declares once what the vertex shader hands to the fragment shader.
    const std::string source = fmt::format(
        "#version 330 core\n#define {}\n{}",
        stage == GL_VERTEX_SHADER ? "VERTEX\n#define VARYING out" : "FRAGMENT\n#define VARYING in",
        body);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    logs += log.data();
    glAttachShader(name_.id(), shader);
    glDeleteShader(shader);  // It lives on with the program.
  }
  if (const char* display = "display"; options.find("CAPTURED") != std::string_view::npos)
    glTransformFeedbackVaryings(name_.id(), 1, &display, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(name_.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(name_.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  glGetProgramInfoLog(name_.id(), log.size(), nullptr, log.data());
  throw RunError(fmt::format("the OpenGL driver rejects {}.glsl; try --device software\n{}{}", name,
                             logs, log.data()));
}

Program& Program::use() {
  glUseProgram(name_.id());
  return *this;
}

GLint Program::location(const char* uniform) const {
  return glGetUniformLocation(name_.id(), uniform);
}

void Program::set(const char* uniform, float value) const {
  glUniform1f(location(uniform), value);
}

void Program::set(const char* uniform, vec2 value) const {
  glUniform2fv(location(uniform), 1, &value.x);
}

void Program::set(const char* uniform, vec3 value) const {
  glUniform3fv(location(uniform), 1, &value.x);
}

void Program::set(const char* uniform, vec4 value) const {
  glUniform4fv(location(uniform), 1, &value.x);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* uniform, const Texture& texture) {
  const GLint place = location(uniform);
  if (place < 0) return;  // There are too few units for every map of the scenery.
  const GLint unit = texture_units_.try_emplace(uniform, texture_units_.size() + 1).first->second;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glUniform1i(place, unit);
}

}  // namespace seep::gl
