#include "salon-compat.h"

// The successors of these dialogs are missing from GTK 4.8 and libadwaita 1.2.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

typedef struct {
  SalonFilesFunc chosen;
  void *data;
} FileRequest;

static void on_files_chosen(GtkFileChooserNative *dialog, int response, FileRequest *request) {
  g_autoptr(GPtrArray) uris = g_ptr_array_new_with_free_func(g_free);
  if (response == GTK_RESPONSE_ACCEPT) {
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
      g_autoptr(GFile) file = g_list_model_get_item(files, i);
      g_ptr_array_add(uris, g_file_get_uri(file));
    }
  }
  g_ptr_array_add(uris, NULL);
  request->chosen(request->data, (const char *const *)uris->pdata);
  g_free(request);
  g_object_unref(dialog);
}

void salon_choose_files(GtkWindow *parent, const char *title, const char *filter_name,
                        const char *const *mime_types, SalonFilesFunc chosen, void *data) {
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, filter_name);
  if (!*mime_types)
    gtk_file_filter_add_pattern(filter, "*");
  for (; *mime_types; mime_types++)
    gtk_file_filter_add_mime_type(filter, *mime_types);
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(dialog), filter);
  gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(dialog), TRUE);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  FileRequest *request = g_new(FileRequest, 1);
  *request = (FileRequest){chosen, data};
  g_signal_connect(dialog, "response", G_CALLBACK(on_files_chosen), request);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

GObject *salon_destination_new(GtkWindow *parent, const char *title, const char *name) {
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, title, NULL);
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  return G_OBJECT(dialog);
}

void salon_destination_add_choice(GObject *dialog, const char *label, const char **options) {
  gtk_file_chooser_add_choice(GTK_FILE_CHOOSER(dialog), label, label, options, options);
  gtk_file_chooser_set_choice(GTK_FILE_CHOOSER(dialog), label, options[0]);
}

const char *salon_destination_get_choice(GObject *dialog, const char *label) {
  return gtk_file_chooser_get_choice(GTK_FILE_CHOOSER(dialog), label);
}

char *salon_destination_get_uri(GObject *dialog, int response) {
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;
  return file ? g_file_get_uri(file) : NULL;
}

GtkWindow *salon_message_new(GtkWindow *parent, const char *heading, const char *body,
                             GtkWidget *extra) {
  GtkWidget *message = adw_message_dialog_new(parent, heading, body);
  adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(message), extra);
  return GTK_WINDOW(message);
}

void salon_message_add_button(GtkWindow *message, const char *id, const char *label,
                              gboolean is_default) {
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(message);
  adw_message_dialog_add_response(dialog, id, label);
  if (is_default) {
    adw_message_dialog_set_default_response(dialog, id);
    adw_message_dialog_set_response_appearance(dialog, id, ADW_RESPONSE_SUGGESTED);
  }
}

void salon_message_set_destructive(GtkWindow *message, const char *id) {
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(message);
  adw_message_dialog_set_response_appearance(dialog, id, ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "close");
}

static void on_application_chosen(GtkAppChooser *dialog, int response, GFile *file) {
  g_autoptr(GAppInfo) application =
      response == GTK_RESPONSE_OK ? gtk_app_chooser_get_app_info(dialog) : NULL;
  g_autoptr(GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context(gdk_display_get_default());
  g_autoptr(GError) error = NULL;
  if (application && !g_app_info_launch(application, &(GList){file, NULL, NULL},
                                        G_APP_LAUNCH_CONTEXT(context), &error)) {
    GtkWindow *message = salon_message_new(gtk_window_get_transient_for(GTK_WINDOW(dialog)),
                                           g_dgettext("salon", "The Application Did Not Start"),
                                           error->message, NULL);
    salon_message_add_button(message, "close", g_dgettext("salon", "Close"), TRUE);
    gtk_window_present(message);
  }
  gtk_window_destroy(GTK_WINDOW(dialog));
}

void salon_open_with(GtkWindow *parent, const char *uri) {
  GFile *file = g_file_new_for_uri(uri);
  GtkWidget *dialog = gtk_app_chooser_dialog_new(
      parent, GTK_DIALOG_MODAL | GTK_DIALOG_USE_HEADER_BAR | GTK_DIALOG_DESTROY_WITH_PARENT, file);
  g_object_set_data_full(G_OBJECT(dialog), "salon-file", file, g_object_unref);
  g_signal_connect(dialog, "response", G_CALLBACK(on_application_chosen), file);
  gtk_window_present(GTK_WINDOW(dialog));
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

GtkWidget *salon_panel_new(GtkWindow *parent, const char *title, GtkWidget *content) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), adw_header_bar_new());
  gtk_box_append(GTK_BOX(box), content);
  GtkWidget *panel =
      g_object_new(ADW_TYPE_WINDOW, "transient-for", parent, "modal", TRUE, "destroy-with-parent",
                   TRUE, "title", title, "content", box, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape"),
                                                        gtk_named_action_new("window.close")));
  gtk_widget_add_controller(panel, keys);
  return panel;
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
