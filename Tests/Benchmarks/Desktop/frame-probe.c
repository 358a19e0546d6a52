// Preloaded into Salon, this appends a line to FRAME_LOG for each frame: when it was on screen, the
// main thread's CPU time since the last frame without the rendering, and that of the rendering, all
// in microseconds. Rendering is what follows the window's snapshot.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gtk/gtk.h>
#include <time.h>

static void (*window_snapshot)(GtkWidget *, GtkSnapshot *);
static gint64 frame_began, snapshot_ended;
static FILE *frames;

static gint64 cpu_time(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static void timed_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  window_snapshot(widget, snapshot);
  snapshot_ended = cpu_time();
}

static void end_frame(GdkFrameClock *clock, GtkWindow *window) {
  gint64 now = cpu_time(), rendering = snapshot_ended ? now - snapshot_ended : 0;
  if (frame_began)
    fprintf(frames, "%ld %ld %ld\n", g_get_monotonic_time(), now - frame_began - rendering,
            rendering);
  else
    fprintf(frames, "# %s\n", G_OBJECT_TYPE_NAME(gtk_native_get_renderer(GTK_NATIVE(window))));
  fflush(frames);
  snapshot_ended = 0;
  frame_began = cpu_time();
}

void gtk_window_present(GtkWindow *window) {
  ((void (*)(GtkWindow *))dlsym(RTLD_NEXT, "gtk_window_present"))(window);
  if (frames)
    return;
  frames = fopen(g_getenv("FRAME_LOG"), "ae");
  window_snapshot = GTK_WIDGET_GET_CLASS(window)->snapshot;
  GTK_WIDGET_GET_CLASS(window)->snapshot = timed_snapshot;
  g_signal_connect(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                   G_CALLBACK(end_frame), window);
}
