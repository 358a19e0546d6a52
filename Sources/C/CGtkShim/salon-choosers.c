#include "salon-files.h"

typedef struct {
  SalonChoice choice;
  SalonChosenFunc done;
  void *data;
} Request;

#if GTK_CHECK_VERSION(4, 10, 0)

gboolean salon_is_dismissal(const GError *error) {
  return g_error_matches(error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_DISMISSED) ||
         g_error_matches(error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_CANCELLED);
}

static GListModel *finish(GtkFileDialog *dialog, SalonChoice choice, GAsyncResult *result,
                          GError **error) {
  if (choice == SalonChoiceFiles)
    return gtk_file_dialog_open_multiple_finish(dialog, result, error);
  g_autoptr(GFile) file = choice == SalonChoiceFolder
                              ? gtk_file_dialog_select_folder_finish(dialog, result, error)
                              : gtk_file_dialog_save_finish(dialog, result, error);
  if (!file)
    return NULL;
  GListStore *files = g_list_store_new(G_TYPE_FILE);
  g_list_store_append(files, file);
  return G_LIST_MODEL(files);
}

static void on_chosen(GObject *dialog, GAsyncResult *result, gpointer pointer) {
  g_autofree Request *request = pointer;
  g_autoptr(GError) error = NULL;
  g_autoptr(GListModel) files = finish(GTK_FILE_DIALOG(dialog), request->choice, result, &error);
  request->done(request->data, files, error && !salon_is_dismissal(error) ? error->message : NULL);
}

void salon_choose(GtkWindow *parent, SalonChoice choice, const char *title, GtkFileFilter *filter,
                  GFile *folder, const char *name, SalonChosenFunc done, void *data) {
  Request *request = g_memdup2(&(Request){choice, done, data}, sizeof(Request));
  g_autoptr(GtkFileDialog) dialog =
      g_object_new(GTK_TYPE_FILE_DIALOG, "title", title, "default-filter", filter, "initial-folder",
                   folder, "initial-name", name, NULL);
  if (choice == SalonChoiceFiles) {
    gtk_file_dialog_open_multiple(dialog, parent, NULL, on_chosen, request);
  } else if (choice == SalonChoiceFolder) {
    gtk_file_dialog_select_folder(dialog, parent, NULL, on_chosen, request);
  } else {
    gtk_file_dialog_set_accept_label(dialog, title);
    gtk_file_dialog_save(dialog, parent, NULL, on_chosen, request);
  }
}

#else

gboolean salon_is_dismissal(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void on_response(GtkFileChooserNative *dialog, int response, gpointer pointer) {
  g_autofree Request *request = pointer;
  g_autoptr(GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog)) : NULL;
  request->done(request->data, files, NULL);
  // GTK does not own a native dialog.
  g_object_unref(dialog);
}

void salon_choose(GtkWindow *parent, SalonChoice choice, const char *title, GtkFileFilter *filter,
                  GFile *folder, const char *name, SalonChosenFunc done, void *data) {
  static const GtkFileChooserAction actions[] = {
      [SalonChoiceFiles] = GTK_FILE_CHOOSER_ACTION_OPEN,
      [SalonChoiceFolder] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
      [SalonChoiceDestination] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      title, parent, actions[choice], choice == SalonChoiceDestination ? title : NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
  gtk_file_chooser_set_select_multiple(chooser, choice == SalonChoiceFiles);
  if (filter)
    gtk_file_chooser_add_filter(chooser, filter);
  if (folder)
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  if (name)
    gtk_file_chooser_set_current_name(chooser, name);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response),
                   g_memdup2(&(Request){choice, done, data}, sizeof(Request)));
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

#endif
