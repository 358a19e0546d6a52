#pragma once

#include <adwaita.h>

// Flags. Which of them Swift imports as globals changes between GLib versions.
static const GApplicationFlags SALON_APPLICATION_HANDLES_COMMAND_LINE =
    G_APPLICATION_HANDLES_COMMAND_LINE;
static const GtkEventControllerScrollFlags SALON_SCROLL_VERTICAL =
    GTK_EVENT_CONTROLLER_SCROLL_VERTICAL;

static const guint SALON_SHIFT_MASK = GDK_SHIFT_MASK;
static const guint SALON_CONTROL_MASK = GDK_CONTROL_MASK;
static const guint SALON_ALT_MASK = GDK_ALT_MASK;

// Macros.
/// A closure that still needs its marshal.
GClosure *salon_closure_new(void);
gboolean salon_value_holds_boolean(const GValue *value);

// Variadic calls.
gboolean salon_object_get_boolean(void *object, const char *name);
void salon_object_set_boolean(void *object, const char *name, gboolean value);
void salon_accessible_set_label(GtkWidget *widget, const char *label);
void salon_accessible_set_selected(GtkWidget *widget, gboolean selected);
void salon_accessible_set_position(GtkWidget *widget, int position, int count);
GtkWidget *salon_status_label_new(void);

// Calls that differ between the versions of GTK and libadwaita that Salon runs on.
/// A secondary window, which closes with Escape.
GtkWidget *salon_panel_new(GtkWindow *parent, const char *title, GtkWidget *content);
GtkWidget *salon_shortcut_label_new(const char *shortcuts);
void salon_show_about(GtkWindow *parent, const char *icon, const char *version,
                      const char *comments, const char *licence, const char *translators);
/// Tells a Wayland compositor which desktop file a window belongs to.
void salon_window_set_application_id(GtkWindow *window, const char *id);
void salon_accessible_set_description(GtkWidget *widget, const char *text);

void salon_style_add(const char *css);
void salon_widget_get_color(GtkWidget *widget, GdkRGBA *color);
/// Has assistive technology say `text`, which becomes the text of the status label `status`.
void salon_status_announce(GtkWidget *status, const char *text);
/// Finds `point`, given in `from`'s coordinates, in `to`'s. False if they are in different windows.
gboolean salon_widget_convert(GtkWidget *from, GtkWidget *to, graphene_point_t *point);

/// Receives the chosen URIs, ended by NULL; none if the dialog was dismissed.
typedef void (*SalonFilesFunc)(void *data, const char *const *uris);
void salon_choose_files(GtkWindow *parent, const char *title, const char *filter_name,
                        const char *const *mime_types, SalonFilesFunc chosen, void *data);

/// A dialog for choosing where to save, with its own question before replacing. Add choices to it,
/// connect to "response", and show it.
GObject *salon_destination_new(GtkWindow *parent, const char *title, const char *name);
/// The first of `options`, which end with NULL, is chosen at first.
void salon_destination_add_choice(GObject *dialog, const char *label, const char **options);
const char *salon_destination_get_choice(GObject *dialog, const char *label);
/// The caller frees it. NULL unless `response` accepts.
char *salon_destination_get_uri(GObject *dialog, int response);

/// Asks which application should open a file, and starts it.
void salon_open_with(GtkWindow *parent, const char *uri);
void salon_show_uri(GtkWindow *parent, const char *uri);

/// A side panel that lies beside the content, or over it when the window is narrow.
/// It has the boolean properties "reveal-flap" and "folded".
GtkWidget *salon_split_new(GtkWidget *panel, GtkWidget *content, gboolean is_at_end);

/// A modal message. `extra` may be NULL. Emits "response" with the ID of a button.
GtkWindow *salon_message_new(GtkWindow *parent, const char *heading, const char *body,
                             GtkWidget *extra);
void salon_message_add_button(GtkWindow *message, const char *id, const char *label,
                              gboolean is_default);
void salon_message_set_destructive(GtkWindow *message, const char *id);
