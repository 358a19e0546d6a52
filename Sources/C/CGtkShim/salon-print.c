#include "salon-print.h"

#include <gtk/gtkunixprint.h>

typedef struct {
  SalonPrinterChosenFunc done;
  void *data;
} Choosing;

typedef struct {
  SalonPrintedFunc done;
  void *data;
} Sending;

#if GTK_CHECK_VERSION(4, 14, 0)

// A job is the dialog, which holds the setup under this key.
static const char *const setup_key = "salon-setup";

static void on_chosen(GObject *dialog, GAsyncResult *result, gpointer pointer) {
  g_autofree Choosing *request = pointer;
  g_autoptr(GError) error = NULL;
  GtkPrintSetup *setup = gtk_print_dialog_setup_finish(GTK_PRINT_DIALOG(dialog), result, &error);
  if (!setup) {
    // The portal answers Escape as it does a failure of its own, which GTK words as "failed".
    gboolean is_dismissed = error->domain == GTK_DIALOG_ERROR;
    request->done(request->data, NULL, NULL, NULL, is_dismissed ? NULL : error->message);
    return;
  }
  g_object_set_data_full(dialog, setup_key, setup, (GDestroyNotify)gtk_print_setup_unref);
  request->done(request->data, dialog, gtk_print_setup_get_print_settings(setup),
                gtk_print_setup_get_page_setup(setup), NULL);
}

static void choose_by_portal(GtkWindow *parent, const char *title, GtkPageSetup *page,
                             SalonPrinterChosenFunc done, void *data) {
  g_autoptr(GtkPrintDialog) dialog =
      g_object_new(GTK_TYPE_PRINT_DIALOG, "title", title, "page-setup", page, NULL);
  gtk_print_dialog_setup(dialog, parent, NULL, on_chosen,
                         g_memdup2(&(Choosing){done, data}, sizeof(Choosing)));
}

static void on_sent_by_portal(GObject *dialog, GAsyncResult *result, gpointer pointer) {
  g_autofree Sending *request = pointer;
  g_autoptr(GError) error = NULL;
  gtk_print_dialog_print_file_finish(GTK_PRINT_DIALOG(dialog), result, &error);
  request->done(request->data, error ? error->message : NULL);
}

static void send_by_portal(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data) {
  g_autoptr(GFile) file = g_file_new_for_path(pdf_path);
  gtk_print_dialog_print_file(GTK_PRINT_DIALOG(job), NULL, g_object_get_data(job, setup_key), file,
                              NULL, on_sent_by_portal,
                              g_memdup2(&(Sending){done, data}, sizeof(Sending)));
}

#endif

static void on_response(GtkPrintUnixDialog *dialog, int response, gpointer pointer) {
  g_autofree Choosing *request = pointer;
  GtkPrinter *printer = gtk_print_unix_dialog_get_selected_printer(dialog);
  if (response == GTK_RESPONSE_OK && printer) {
    g_autoptr(GtkPrintSettings) settings = gtk_print_unix_dialog_get_settings(dialog);
    GtkPageSetup *page = gtk_print_unix_dialog_get_page_setup(dialog);
    g_autoptr(GObject) job = G_OBJECT(
        gtk_print_job_new(gtk_window_get_title(GTK_WINDOW(dialog)), printer, settings, page));
    request->done(request->data, job, settings, page, NULL);
  } else {
    request->done(request->data, NULL, NULL, NULL, NULL);
  }
  gtk_window_destroy(GTK_WINDOW(dialog));
}

void salon_print_choose(GtkWindow *parent, const char *title, GtkPageSetup *page,
                        [[maybe_unused]] gboolean is_sandboxed, SalonPrinterChosenFunc done,
                        void *data) {
#if GTK_CHECK_VERSION(4, 14, 0)
  if (is_sandboxed) {
    choose_by_portal(parent, title, page, done, data);
    return;
  }
#endif
  GtkPrintUnixDialog *dialog = GTK_PRINT_UNIX_DIALOG(gtk_print_unix_dialog_new(title, parent));
  gtk_print_unix_dialog_set_manual_capabilities(dialog, GTK_PRINT_CAPABILITY_GENERATE_PDF);
  gtk_print_unix_dialog_set_embed_page_setup(dialog, TRUE);
  gtk_print_unix_dialog_set_page_setup(dialog, page);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response),
                   g_memdup2(&(Choosing){done, data}, sizeof(Choosing)));
  gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_sent(GtkPrintJob *, gpointer pointer, const GError *error) {
  Sending *request = pointer;
  request->done(request->data, error ? error->message : NULL);
}

void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data) {
#if GTK_CHECK_VERSION(4, 14, 0)
  if (GTK_IS_PRINT_DIALOG(job)) {
    send_by_portal(job, pdf_path, done, data);
    return;
  }
#endif
  g_autoptr(GError) error = NULL;
  if (gtk_print_job_set_source_file(GTK_PRINT_JOB(job), pdf_path, &error))
    gtk_print_job_send(GTK_PRINT_JOB(job), on_sent,
                       g_memdup2(&(Sending){done, data}, sizeof(Sending)), g_free);
  else
    done(data, error->message);
}
