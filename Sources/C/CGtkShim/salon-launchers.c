#include "salon-files.h"

typedef gboolean (*FinishFunc)(void *launcher, GAsyncResult *result, GError **error);

typedef struct {
  FinishFunc finish;
  SalonLaunchedFunc done;
  void *data;
} Request;

static Request *request_new(FinishFunc finish, SalonLaunchedFunc done, void *data) {
  return g_memdup2(&(Request){finish, done, data}, sizeof(Request));
}

static void on_launched(GObject *launcher, GAsyncResult *result, gpointer pointer) {
  g_autofree Request *request = pointer;
  g_autoptr(GError) error = NULL;
  request->finish(launcher, result, &error);
  request->done(request->data, error && !salon_is_dismissal(error) ? error->message : NULL);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void launch_file(GtkWindow *parent, GFile *file, [[maybe_unused]] gboolean asks,
                        SalonLaunchedFunc done, void *data) {
  g_autoptr(GtkFileLauncher) launcher = gtk_file_launcher_new(file);
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_file_launcher_set_always_ask(launcher, asks);
#endif
  gtk_file_launcher_launch(launcher, parent, NULL, on_launched,
                           request_new((FinishFunc)gtk_file_launcher_launch_finish, done, data));
}

void salon_launch(GtkWindow *parent, const char *uri, SalonLaunchedFunc done, void *data) {
  // The portal takes no address of a file.
  if (g_str_has_prefix(uri, "file:")) {
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    launch_file(parent, file, FALSE, done, data);
    return;
  }
  g_autoptr(GtkUriLauncher) launcher = gtk_uri_launcher_new(uri);
  gtk_uri_launcher_launch(launcher, parent, NULL, on_launched,
                          request_new((FinishFunc)gtk_uri_launcher_launch_finish, done, data));
}

void salon_launch_folder_of(GtkWindow *parent, GFile *file, SalonLaunchedFunc done, void *data) {
  g_autoptr(GtkFileLauncher) launcher = gtk_file_launcher_new(file);
  gtk_file_launcher_open_containing_folder(
      launcher, parent, NULL, on_launched,
      request_new((FinishFunc)gtk_file_launcher_open_containing_folder_finish, done, data));
}

void salon_launch_asking(GtkWindow *parent, GFile *file, SalonLaunchedFunc done, void *data) {
  launch_file(parent, file, TRUE, done, data);
}

#else

void salon_launch(GtkWindow *parent, const char *uri, SalonLaunchedFunc done, void *data) {
  gtk_show_uri_full(parent, uri, GDK_CURRENT_TIME, NULL, on_launched,
                    request_new((FinishFunc)gtk_show_uri_full_finish, done, data));
}

void salon_launch_folder_of(GtkWindow *parent, GFile *file, SalonLaunchedFunc done, void *data) {
  g_autoptr(GFile) folder = g_file_get_parent(file);
  salon_launch_asking(parent, folder, done, data);
}

void salon_launch_asking(GtkWindow *parent, GFile *file, SalonLaunchedFunc done, void *data) {
  g_autofree char *uri = g_file_get_uri(file);
  salon_launch(parent, uri, done, data);
}

#endif

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

const int SALON_RESPONSE_OK = GTK_RESPONSE_OK;

GtkWindow *salon_app_dialog_new(GtkWindow *parent, GFile *file) {
  return GTK_WINDOW(gtk_app_chooser_dialog_new(
      parent, GTK_DIALOG_MODAL | GTK_DIALOG_USE_HEADER_BAR | GTK_DIALOG_DESTROY_WITH_PARENT, file));
}

GAppInfo *salon_app_dialog_get_app(GtkWindow *dialog) {
  return gtk_app_chooser_get_app_info(GTK_APP_CHOOSER(dialog));
}

G_GNUC_END_IGNORE_DEPRECATIONS
