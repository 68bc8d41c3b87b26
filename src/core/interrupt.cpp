#include "core/interrupt.h"

#include <atomic>
#include <csignal>

namespace seep {
namespace {

std::atomic<int> noted_signal{0};

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int number) {
    int none = 0;
    noted_signal.compare_exchange_strong(none, number);
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    action.sa_flags = int(number == SIGPIPE ? SA_RESTART : SA_RESETHAND | SA_RESTART);
    struct sigaction before {};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);  // Respects nohup.
  }
  // A file size limit then shows as a failed write, which is reported and cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
}

void stop_if_interrupted() {
  if (const int number = noted_signal) throw Interrupted(number);
}

}  // namespace seep
