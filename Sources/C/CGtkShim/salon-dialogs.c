#include "salon-dialogs.h"

// AdwDialog is older than 1.7, but until then it lets the window's shortcuts through, Delete too.
#if ADW_CHECK_VERSION(1, 7, 0)

GtkWidget *salon_message_new(GtkWindow *, const char *heading, const char *body, GtkWidget *extra) {
  AdwDialog *message = adw_alert_dialog_new(heading, body);
  adw_alert_dialog_set_extra_child(ADW_ALERT_DIALOG(message), extra);
  return GTK_WIDGET(g_object_ref_sink(message));
}

void salon_message_add_button(GtkWidget *message, const char *id, const char *label,
                              AdwResponseAppearance appearance) {
  adw_alert_dialog_add_response(ADW_ALERT_DIALOG(message), id, label);
  adw_alert_dialog_set_response_appearance(ADW_ALERT_DIALOG(message), id, appearance);
}

void salon_message_set_default(GtkWidget *message, const char *id) {
  adw_alert_dialog_set_default_response(ADW_ALERT_DIALOG(message), id);
}

void salon_message_set_enabled(GtkWidget *message, const char *id, gboolean is_enabled) {
  adw_alert_dialog_set_response_enabled(ADW_ALERT_DIALOG(message), id, is_enabled);
}

void salon_message_present(GtkWidget *message, GtkWindow *parent, GtkWidget *field) {
  // This takes effect once the dialog is shown. A screen reader would miss an earlier focus.
  adw_dialog_set_focus(ADW_DIALOG(message), field);
  // A reference window may be too small to hold a message, which then gets a window of its own.
  gboolean has_room = gtk_widget_get_width(GTK_WIDGET(parent)) >= 340 &&
                      gtk_widget_get_height(GTK_WIDGET(parent)) >= 300;
  gboolean is_unsized = gtk_widget_get_width(GTK_WIDGET(parent)) == 0;
  if (has_room || is_unsized) {
    adw_dialog_present(ADW_DIALOG(message), GTK_WIDGET(parent));
    return;
  }
  adw_dialog_present(ADW_DIALOG(message), NULL);
  g_object_set(gtk_widget_get_root(message), "transient-for", parent, "modal", TRUE,
               "destroy-with-parent", TRUE, NULL);
}

void salon_show_panel(GtkWindow *parent, const char *title, GtkWidget *content, int width,
                      int height) {
  adw_dialog_present(g_object_new(ADW_TYPE_DIALOG, "title", title, "child", content,
                                  "content-width", width, "content-height", height, NULL),
                     GTK_WIDGET(parent));
}

void salon_show_about(GtkWindow *parent, const char *icon, const char *version,
                      const char *comments, const char *licence, const char *translators) {
  adw_show_about_dialog(GTK_WIDGET(parent), "application-name", "Salon", "application-icon", icon,
                        "version", version, "comments", comments, "license", licence,
                        "translator-credits", translators, NULL);
}

void salon_close_dialogs(GtkWindow *window) {
  g_autoptr(GListModel) dialogs =
      adw_application_window_get_dialogs(ADW_APPLICATION_WINDOW(window));
  for (guint index = g_list_model_get_n_items(dialogs); index > 0; index--) {
    g_autoptr(AdwDialog) dialog = g_list_model_get_item(dialogs, index - 1);
    adw_dialog_force_close(dialog);
  }
}

#else

// libadwaita 1.6 deprecates these windows.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

GtkWidget *salon_message_new(GtkWindow *parent, const char *heading, const char *body,
                             GtkWidget *extra) {
  GtkWidget *message = adw_message_dialog_new(parent, heading, body);
  adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(message), extra);
  // GTK owns the reference that a new window comes with.
  return g_object_ref(message);
}

void salon_message_add_button(GtkWidget *message, const char *id, const char *label,
                              AdwResponseAppearance appearance) {
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(message), id, label);
  adw_message_dialog_set_response_appearance(ADW_MESSAGE_DIALOG(message), id, appearance);
}

void salon_message_set_default(GtkWidget *message, const char *id) {
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(message), id);
}

void salon_message_set_enabled(GtkWidget *message, const char *id, gboolean is_enabled) {
  adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(message), id, is_enabled);
}

void salon_message_present(GtkWidget *message, GtkWindow *, GtkWidget *field) {
  gtk_window_present(GTK_WINDOW(message));
  if (field)
    gtk_widget_grab_focus(field);
}

void salon_show_panel(GtkWindow *parent, const char *title, GtkWidget *content, int width,
                      int height) {
  GtkWidget *panel = g_object_new(ADW_TYPE_WINDOW, "title", title, "content", content,
                                  "transient-for", parent, "destroy-with-parent", TRUE, "modal",
                                  TRUE, "default-width", width, "default-height", height, NULL);
  GtkEventController *shortcuts = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(shortcuts),
                                       gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape"),
                                                        gtk_named_action_new("window.close")));
  gtk_widget_add_controller(panel, shortcuts);
  gtk_window_present(GTK_WINDOW(panel));
}

void salon_show_about(GtkWindow *parent, const char *icon, const char *version,
                      const char *comments, const char *licence, const char *translators) {
  adw_show_about_window(parent, "application-name", "Salon", "application-icon", icon, "version",
                        version, "comments", comments, "license", licence, "translator-credits",
                        translators, NULL);
}

void salon_close_dialogs(GtkWindow *) {
}

G_GNUC_END_IGNORE_DEPRECATIONS

#endif
