#pragma once

#include <adwaita.h>

gboolean salon_display_is_x11(void);

/// GDK 4.8 keeps following a source's list of actions after the drop, and logs a critical when a
/// browser's next drag changes it. This hides those changes from GDK. Call it before any drop.
void salon_x11_ignore_finished_sources(void);

/// GDK remembers each window's shape from an earlier drag, so a window that has grown since takes
/// no drops in its new part. This tells GDK that every shape has changed. It does nothing on
/// Wayland.
void salon_x11_forget_window_shapes(void);

/// Whether the window manager keeps windows above others when it is asked to. False on Wayland.
gboolean salon_x11_can_keep_above(void);

/// The window must be mapped. Does nothing on Wayland.
void salon_x11_keep_above(GtkWindow *window, gboolean is_above);

/// Where a mapped window stands on the screen, in pixels. False on Wayland.
gboolean salon_x11_get_position(GtkWindow *window, int *x, int *y);

/// Moves a mapped window, unless that place is on no monitor. Does nothing on Wayland.
void salon_x11_move(GtkWindow *window, int x, int y);

typedef enum __attribute__((enum_extensibility(closed))) {
  SalonDragInputEscape,
  SalonDragInputSpaceDown,
  SalonDragInputSpaceUp,
  SalonDragInputWheelUp,
  SalonDragInputWheelDown,
} SalonDragInput;

typedef void (*SalonDragInputFunc)(SalonDragInput input);

/// On X11 a drag's grab keeps keys and wheel turns from every event controller. This reports them,
/// and hides them from GDK, until it is called with NULL. Does nothing on Wayland.
void salon_x11_watch_drag_input(SalonDragInputFunc report);

typedef enum __attribute__((enum_extensibility(closed))) {
  SalonReadDone,
  SalonReadRefused,
  SalonReadStalled,
  SalonReadTooLarge,
} SalonReadResult;

/// Appends one format of the current drop to `bytes`. It blocks, on an X connection of its own, so
/// call it off the main thread. GDK's reads leave out the drop's `time`, and Qt never answers
/// those.
SalonReadResult salon_x11_read_drop(const char *display_name, const char *mime_type, guint32 time,
                                    int timeout_ms, gsize limit, GByteArray *bytes);
