#pragma once

#include <adwaita.h>

// Each widget owns its `data`, and passes it to `release` when it is finalized.

typedef void (*SalonDrawFunc)(void *data, GtkSnapshot *snapshot, int width, int height);

/// A widget with no size of its own, drawn by a callback and hidden from assistive technology.
GtkWidget *salon_canvas_new(SalonDrawFunc draw, void *data, GDestroyNotify release);

typedef struct {
  /// The viewport has this size, and is about to place its cells.
  void (*resize)(void *data, int width, int height);
  /// Must allocate every visible child of the flow box, with `salon_widget_place`.
  void (*place)(void *data);
  /// The keyboard focus arrives. Returns whether a cell took it.
  gboolean (*focus)(void *data);
  GDestroyNotify release;
} SalonViewportCallbacks;

/// A `GtkScrollable` around a `GtkFlowBox` that is only as large as the visible area. The flow
/// box's layout is left to the callbacks, and its own input handling is turned off.
GtkWidget *salon_viewport_new(SalonViewportCallbacks callbacks, void *data);
GtkFlowBox *salon_viewport_get_flow_box(GtkWidget *viewport);

void salon_widget_place(GtkWidget *widget, int x, int y, int width, int height);
