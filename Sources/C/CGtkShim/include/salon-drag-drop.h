#pragma once

#include <adwaita.h>

typedef enum __attribute__((enum_extensibility(closed))) {
  SalonOperationRefuse,
  SalonOperationCopy,
  SalonOperationMove,
} SalonOperation;

/// A drag source's events, in GTK's order. Points are in the widget's coordinates.
typedef struct {
  /// Returns the content of a drag that would start here (owned by the caller), or NULL.
  /// May repeat, and may be followed by no `begin`. After NULL the press is left to others.
  /// `source` is there to be told which actions the drag offers.
  GdkContentProvider *(*prepare)(void *data, GtkDragSource *source, double x, double y);
  void (*begin)(void *data, GdkDrag *drag);
  /// Follows every `begin`, and comes inside `salon_drop_finish` for a local drop on X11.
  void (*end)(void *data, GdkDrag *drag, gboolean cancelled);
  /// Called when the controller is finalized.
  GDestroyNotify release;
} SalonDragCallbacks;

/// A drop target's events. Points are in the widget's coordinates.
typedef struct {
  SalonOperation (*motion)(void *data, GdkDrop *drop, double x, double y);
  /// GTK may send this late or not at all, and `drop` may be NULL.
  void (*leave)(void *data, GdkDrop *drop);
  /// Must lead to exactly one `salon_drop_finish`. `time` is the drop event's.
  void (*perform)(void *data, GdkDrop *drop, double x, double y, guint32 time);
  /// Called when the controller is finalized.
  GDestroyNotify release;
} SalonDropCallbacks;

/// Returns the source's gesture, which the widget owns.
GtkGesture *salon_drag_source_attach(GtkWidget *widget, SalonDragCallbacks callbacks, void *data);
void salon_drop_target_attach(GtkWidget *widget, SalonDropCallbacks callbacks, void *data);

/// Cancels a drag, so that no target gets the drop. `end` follows.
void salon_drag_cancel(GdkDrag *drag);

/// Whether Shift is held.
gboolean salon_drop_asks_to_move(GdkDrop *drop);

/// Ends a drop. Another application is never told that it was a move, which would ask it to delete
/// its data.
void salon_drop_finish(GdkDrop *drop, gboolean accepted);

/// Asks for the bytes of one format. Answer with one call of `salon_content_reply`.
typedef void (*SalonContentFunc)(void *data, const char *mime_type, GTask *request);

/// Content whose bytes are made only when a receiver asks. `mime_types` ends with NULL.
GdkContentProvider *salon_content_new(const char *const *mime_types, SalonContentFunc produce,
                                      void *data, GDestroyNotify release);

/// Sends `bytes`, or fails with the message `failure` if `bytes` is NULL.
void salon_content_reply(GTask *request, GBytes *bytes, const char *failure);
