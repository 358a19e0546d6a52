#pragma once

#include <adwaita.h>

// Flags under names of our own, because Swift imports GLib's differently in different versions.
static const GApplicationFlags SALON_APPLICATION_HANDLES_COMMAND_LINE =
    G_APPLICATION_HANDLES_COMMAND_LINE;
static const GtkEventControllerScrollFlags SALON_SCROLL_VERTICAL =
    GTK_EVENT_CONTROLLER_SCROLL_VERTICAL;
static const GtkEventControllerScrollFlags SALON_SCROLL_BOTH_AXES =
    GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES;
static const GtkApplicationInhibitFlags SALON_INHIBIT_SLEEP =
    GTK_APPLICATION_INHIBIT_IDLE | GTK_APPLICATION_INHIBIT_SUSPEND;

static const GBusNameWatcherFlags SALON_WATCH_WITHOUT_STARTING = G_BUS_NAME_WATCHER_FLAGS_NONE;

static const GtkIconLookupFlags SALON_ICON_SYMBOLIC = GTK_ICON_LOOKUP_FORCE_SYMBOLIC;
static const guint SALON_SHIFT_MASK = GDK_SHIFT_MASK;
static const guint SALON_CONTROL_MASK = GDK_CONTROL_MASK;
static const guint SALON_ALT_MASK = GDK_ALT_MASK;

// Macros.
/// The caller must give the closure a marshal.
GClosure *salon_closure_new(void);
gboolean salon_value_holds_boolean(const GValue *value);

// Calls with graphene's vector types, which Swift does not import.
/// `rows` has the 16 factors, a row for each of the source's bands.
void salon_snapshot_push_color_matrix(GtkSnapshot *snapshot, const float *rows);

// Variadic calls.
gboolean salon_object_get_boolean(void *object, const char *name);
int salon_object_get_int(void *object, const char *name);
void salon_object_set_boolean(void *object, const char *name, gboolean value);
void salon_object_get_color(void *object, const char *name, GdkRGBA *color);
void salon_object_set_color(void *object, const char *name, const GdkRGBA *color);
void salon_accessible_set_label(GtkWidget *widget, const char *label);
void salon_accessible_set_description(GtkWidget *widget, const char *text);
void salon_accessible_set_selected(GtkWidget *widget, gboolean selected);
void salon_accessible_set_position(GtkWidget *widget, int position, int count);
GtkWidget *salon_status_label_new(void);
/// A box that assistive technology knows as a group.
GtkWidget *salon_group_new(void);

// Calls that differ between the versions and backends of GTK that Salon runs on.
/// Tells a Wayland compositor which desktop file a window belongs to.
void salon_window_set_application_id(GtkWindow *window, const char *id);
/// `css` is in the syntax of GTK 4.8.
void salon_style_add(const char *css);
/// A button that shows its property "rgba", and opens a dialog for choosing it.
GtkWidget *salon_color_button_new(void);
/// What that dialog has for mixing an opaque "rgba". It is deprecated, and has no successor.
GtkWidget *salon_color_editor_new(void);
GtkWidget *salon_shortcut_label_new(const char *shortcuts);
void salon_widget_get_color(GtkWidget *widget, GdkRGBA *color);
/// Has assistive technology say `text`, which becomes the text of the status label `status`.
void salon_status_announce(GtkWidget *status, const char *text);
/// Converts `point` in place from `from`'s coordinates to `to`'s. False if they are in different
/// windows.
gboolean salon_widget_convert(GtkWidget *from, GtkWidget *to, graphene_point_t *point);
