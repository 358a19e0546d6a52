#pragma once

#include <adwaita.h>

// Messages, panels and About. They lie inside their window where libadwaita can do that, and are
// modal windows before.

/// A message, which the caller owns. `extra` may be NULL. Emits "response" with the ID of a button.
GtkWidget *salon_message_new(GtkWindow *parent, const char *heading, const char *body,
                             GtkWidget *extra);
void salon_message_add_button(GtkWidget *message, const char *id, const char *label,
                              AdwResponseAppearance appearance);
void salon_message_set_default(GtkWidget *message, const char *id);
void salon_message_set_enabled(GtkWidget *message, const char *id, gboolean is_enabled);
/// `field` is the first text field in it, which gets the focus, or NULL.
void salon_message_present(GtkWidget *message, GtkWindow *parent, GtkWidget *field);

/// Shows some content until Escape or its own close button closes it.
void salon_show_panel(GtkWindow *parent, const char *title, GtkWidget *content, int width,
                      int height);
void salon_show_about(GtkWindow *parent, const char *icon, const char *version,
                      const char *comments, const char *licence, const char *translators);

/// Dismisses the dialogs that lie inside a window. Each would take a request to close the window
/// for itself.
void salon_close_dialogs(GtkWindow *window);
