#include "cli/console.h"

#include <fmt/core.h>

#include <cmath>

namespace seep {

void Console::say(const std::string& text) {
  if (!quiet && !json) complain(text);
}

void Console::complain(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (progress_) progress_->clear();
  std::fputs((text + '\n').c_str(), stderr);
}

void Console::warn(const std::string& text) {
  once("warning", text);
}

void Console::notice(const std::string& text) {
  once("notice", text);
}

void Console::once(std::string_view kind, const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (!told_.insert(text).second) return;
  // A scene's warnings come with their place and this label already.
  const std::string label = fmt::format("{}: ", kind);
  complain(text.find(label) == std::string::npos ? label + text : text);
  send(kind, {{"message", text}});
}

void Console::send(std::string_view event, const Json& fields) const {
  if (!json) return;
  Json line{{"event", event}};
  line.update(fields);
  std::fputs((json_line(line) + '\n').c_str(), stdout);
  std::fflush(stdout);
}

void Console::send_result(int exit_code, const Json& fields) const {
  Json result{{"exit_code", exit_code},
              {"seconds", json_number(std::round(seconds() * 1000) / 1000)}};
  result.update(fields);
  send("result", result);
}

RunListener Console::listener(std::optional<int> frames) {
  RunListener listener{.on_notice = [this](const std::string& text) { notice(text); },
                       .on_warning = [this](const std::string& text) { warn(text); }};
  if (frames.value_or(0) == 0) return listener;
  if (!quiet && !json) progress_.emplace(stderr, *frames);
  listener.on_progress = [this, total = *frames](int done) {
    const std::lock_guard lock(mutex_);
    if (progress_) progress_->update(done);
    send("progress", {{"done", done}, {"total", total}});
  };
  return listener;
}

double Console::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace seep
