#pragma once

#include <adwaita.h>

// Widgets and calls that newer versions of GTK and libadwaita deprecate, and whose successors GTK
// 4.8 and libadwaita 1.2 lack. Swift cannot silence a deprecation warning, and warnings are errors.

// The arguments of the dialogs' "response" signal.
extern const int SALON_RESPONSE_ACCEPT;
extern const int SALON_RESPONSE_OK;

/// A dialog for choosing several files to open.
GObject *salon_open_dialog_new(GtkWindow *parent, const char *title, GtkFileFilter *filter);
/// The caller owns the list of `GFile`s.
GObject *salon_folder_dialog_new(GtkWindow *parent, const char *title);
GListModel *salon_open_dialog_get_files(GObject *dialog);

/// A dialog for choosing where to save. It asks before replacing a file.
/// `folder` may be NULL.
GObject *salon_save_dialog_new(GtkWindow *parent, const char *title, GFile *folder,
                               const char *name);
/// The caller owns the result, which may be NULL.
GFile *salon_save_dialog_get_file(GObject *dialog);

/// A modal dialog for choosing the application that opens `file`.
GtkWindow *salon_app_dialog_new(GtkWindow *parent, GFile *file);
/// The caller owns the result, which may be NULL.
GAppInfo *salon_app_dialog_get_app(GtkWindow *dialog);

/// A modal message. `extra` may be NULL. Emits "response" with the ID of a button.
GtkWindow *salon_message_new(GtkWindow *parent, const char *heading, const char *body,
                             GtkWidget *extra);
void salon_message_add_button(GtkWindow *message, const char *id, const char *label,
                              AdwResponseAppearance appearance);
void salon_message_set_default(GtkWindow *message, const char *id);
void salon_message_set_enabled(GtkWindow *message, const char *id, gboolean is_enabled);

/// A button that shows a colour, and opens a dialog for choosing it. Emits "color-set".
GtkWidget *salon_color_button_new(void);

/// What that dialog has for mixing an opaque colour.
GtkWidget *salon_color_editor_new(void);
/// These take either.
void salon_color_chooser_get(GtkWidget *chooser, GdkRGBA *color);
void salon_color_chooser_set(GtkWidget *chooser, const GdkRGBA *color);

void salon_show_uri(GtkWindow *parent, const char *uri);
void salon_show_about(GtkWindow *parent, const char *icon, const char *version,
                      const char *comments, const char *licence, const char *translators);

/// A side panel that lies beside the content, or over it when the window is narrow.
/// It has the boolean properties "reveal-flap" and "folded".
GtkWidget *salon_split_new(GtkWidget *panel, GtkWidget *content, gboolean is_at_end);

GtkWidget *salon_shortcut_label_new(const char *shortcuts);
