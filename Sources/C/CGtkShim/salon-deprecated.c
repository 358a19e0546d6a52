#include "salon-deprecated.h"

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

const int SALON_RESPONSE_ACCEPT = GTK_RESPONSE_ACCEPT;
const int SALON_RESPONSE_OK = GTK_RESPONSE_OK;

GObject *salon_open_dialog_new(GtkWindow *parent, const char *title, GtkFileFilter *filter) {
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(dialog), filter);
  gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(dialog), TRUE);
  return G_OBJECT(dialog);
}

GListModel *salon_open_dialog_get_files(GObject *dialog) {
  return gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
}

GObject *salon_folder_dialog_new(GtkWindow *parent, const char *title) {
  return G_OBJECT(gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                              NULL, NULL));
}

GObject *salon_save_dialog_new(GtkWindow *parent, const char *title, GFile *folder,
                               const char *name) {
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, title, NULL);
  if (folder)
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
  return G_OBJECT(dialog);
}

GFile *salon_save_dialog_get_file(GObject *dialog) {
  return gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog));
}

GtkWindow *salon_app_dialog_new(GtkWindow *parent, GFile *file) {
  return GTK_WINDOW(gtk_app_chooser_dialog_new(
      parent, GTK_DIALOG_MODAL | GTK_DIALOG_USE_HEADER_BAR | GTK_DIALOG_DESTROY_WITH_PARENT, file));
}

GAppInfo *salon_app_dialog_get_app(GtkWindow *dialog) {
  return gtk_app_chooser_get_app_info(GTK_APP_CHOOSER(dialog));
}

GtkWindow *salon_message_new(GtkWindow *parent, const char *heading, const char *body,
                             GtkWidget *extra) {
  GtkWidget *message = adw_message_dialog_new(parent, heading, body);
  adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(message), extra);
  return GTK_WINDOW(message);
}

void salon_message_add_button(GtkWindow *message, const char *id, const char *label,
                              AdwResponseAppearance appearance) {
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(message), id, label);
  adw_message_dialog_set_response_appearance(ADW_MESSAGE_DIALOG(message), id, appearance);
}

void salon_message_set_default(GtkWindow *message, const char *id) {
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(message), id);
}

void salon_message_set_enabled(GtkWindow *message, const char *id, gboolean is_enabled) {
  adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(message), id, is_enabled);
}

GtkWidget *salon_color_button_new(void) {
  return gtk_color_button_new();
}

GtkWidget *salon_color_editor_new(void) {
  GtkWidget *editor = gtk_color_chooser_widget_new();
  g_object_set(editor, "use-alpha", FALSE, "show-editor", TRUE, NULL);
  return editor;
}

void salon_color_chooser_get(GtkWidget *chooser, GdkRGBA *color) {
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(chooser), color);
}

void salon_color_chooser_set(GtkWidget *chooser, const GdkRGBA *color) {
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(chooser), color);
}

void salon_show_uri(GtkWindow *parent, const char *uri) {
  gtk_show_uri(parent, uri, GDK_CURRENT_TIME);
}

GtkWidget *salon_split_new(GtkWidget *panel, GtkWidget *content, gboolean is_at_end) {
  return g_object_new(ADW_TYPE_FLAP, "flap", panel, "content", content, "separator",
                      gtk_separator_new(GTK_ORIENTATION_VERTICAL), "flap-position",
                      is_at_end ? GTK_PACK_END : GTK_PACK_START, "locked", TRUE, "swipe-to-open",
                      FALSE, NULL);
}

GtkWidget *salon_shortcut_label_new(const char *shortcuts) {
  return gtk_shortcut_label_new(shortcuts);
}

void salon_show_about(GtkWindow *parent, const char *icon, const char *version,
                      const char *comments, const char *licence, const char *translators) {
  adw_show_about_window(parent, "application-name", "Salon", "application-icon", icon, "version",
                        version, "comments", comments, "license", licence, "translator-credits",
                        translators, NULL);
}

G_GNUC_END_IGNORE_DEPRECATIONS
