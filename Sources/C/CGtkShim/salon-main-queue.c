#include "salon-main-queue.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/eventfd.h>

// Main-actor tasks never run under a plain GLib loop. These are the private entry points through
// which Foundation's run loop drains libdispatch's main queue. Keep their use to this file.
extern int _dispatch_get_main_queue_handle_4CF(void);
extern void _dispatch_main_queue_callback_4CF(void *message);

static gboolean drain(int fd, GIOCondition, gpointer) {
  eventfd_t wakeups;
  if (eventfd_read(fd, &wakeups) != 0 && errno != EAGAIN)
    g_warning("Cannot read the main queue's descriptor: %s", g_strerror(errno));
  _dispatch_main_queue_callback_4CF(NULL);
  return G_SOURCE_CONTINUE;
}

void salon_main_queue_attach(void) {
  // This is GDK's redraw priority, so that a busy main actor and the frame clock take turns.
  g_unix_fd_add_full(G_PRIORITY_HIGH_IDLE + 20, _dispatch_get_main_queue_handle_4CF(), G_IO_IN,
                     drain, NULL, NULL);
}
