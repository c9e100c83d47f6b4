/* A task that draws the progress and waits for Ctrl+C.
 *
 * The first Ctrl+C asks the work to stop. Work that can't be asked is ended a moment later, by a
 * signal to the main thread, which holds that off while it writes a file. */
#include "cli/verb.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
  TICK_NANOSECONDS = 100000000,
  TICKS_TO_STOP = 5,
  BAR_WIDTH = 30
};

static struct {
  CwTaskGroup task;
  pthread_t main_thread;
  CwProgress *progress;
  const char *label;
  int stopping;
} watch;

static void draw(void) {
  double fraction = cw_progress_fraction(watch.progress);
  g_autofree char *bar = g_strnfill((size_t)(fraction * BAR_WIDTH), '#');
  fprintf(stderr, "\r%s [%-*s] %3.0f%%", watch.label, BAR_WIDTH, bar, 100 * fraction);
}

static sigset_t awaited_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGUSR1);
  return signals;
}

static void keep_watch(void *unused) {
  sigset_t signals = awaited_signals();
  bool drawn = false;
  for (int ticks_left = -1; !g_atomic_int_get(&watch.stopping); ticks_left -= ticks_left > 0) {
    int caught = sigtimedwait(&signals, NULL, &(struct timespec){0, TICK_NANOSECONDS});
    if (caught == SIGINT && ticks_left < 0) {
      cw_progress_cancel(watch.progress);
      ticks_left = TICKS_TO_STOP;
    }
    if (ticks_left == 0)
      pthread_kill(watch.main_thread, SIGTERM); // NOLINT(bugprone-bad-signal-to-kill-thread)
    if (caught < 0 && isatty(STDERR_FILENO)) {
      draw();
      drawn = true;
    }
  }
  if (drawn)
    fputs("\r\033[K", stderr);
}

void cw_watch_start(CwProgress *progress, const char *label) {
  sigset_t signals = awaited_signals();
  pthread_sigmask(SIG_BLOCK, &signals, NULL);
  watch.progress = progress;
  watch.label = label;
  watch.main_thread = pthread_self();
  cw_task_start(&watch.task, keep_watch, NULL);
}

void cw_watch_stop(void) {
  g_atomic_int_set(&watch.stopping, 1);
  kill(getpid(), SIGUSR1);
  cw_task_wait(&watch.task);
}
