#pragma once

#include <adwaita.h>

gboolean salon_display_is_x11(void);

/// GDK 4.8 keeps following a source's list of actions after the drop, and logs a critical when a
/// browser's next drag changes it. This hides those changes from it. Call it before any drop.
void salon_x11_ignore_finished_sources(void);

typedef enum __attribute__((enum_extensibility(closed))) {
  SalonDragInputEscape,
  SalonDragInputSpaceDown,
  SalonDragInputSpaceUp,
  SalonDragInputWheelUp,
  SalonDragInputWheelDown,
} SalonDragInput;

typedef void (*SalonDragInputFunc)(SalonDragInput input);

/// Reports and swallows the keys and wheel turns that a drag's grab keeps from every controller,
/// until it is called with NULL. Does nothing on Wayland.
void salon_x11_watch_drag_input(SalonDragInputFunc report);

typedef enum __attribute__((enum_extensibility(closed))) {
  SalonReadDone,
  SalonReadRefused,
  SalonReadStalled,
  SalonReadTooLarge,
} SalonReadResult;

/// Appends one format of the current drop to `bytes`. Blocks, on a connection of its own, so call
/// it off the main thread. GDK's own reads leave out the drop's `time`, and Qt never answers those.
SalonReadResult salon_x11_read_drop(const char *display_name, const char *mime_type, guint32 time,
                                    int patience_ms, gsize limit, GByteArray *bytes);
