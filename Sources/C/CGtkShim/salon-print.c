#include "salon-print.h"

#include <gtk/gtkunixprint.h>

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

GtkWindow *salon_print_dialog_new(GtkWindow *parent, const char *title, GtkPageSetup *page) {
  GtkPrintUnixDialog *dialog = GTK_PRINT_UNIX_DIALOG(gtk_print_unix_dialog_new(title, parent));
  gtk_print_unix_dialog_set_manual_capabilities(dialog, GTK_PRINT_CAPABILITY_GENERATE_PDF);
  gtk_print_unix_dialog_set_embed_page_setup(dialog, TRUE);
  gtk_print_unix_dialog_set_page_setup(dialog, page);
  return GTK_WINDOW(dialog);
}

GObject *salon_print_dialog_make_job(GtkWindow *window) {
  GtkPrintUnixDialog *dialog = GTK_PRINT_UNIX_DIALOG(window);
  GtkPrinter *printer = gtk_print_unix_dialog_get_selected_printer(dialog);
  if (!printer)
    return NULL;
  g_autoptr(GtkPrintSettings) settings = gtk_print_unix_dialog_get_settings(dialog);
  return G_OBJECT(gtk_print_job_new(gtk_window_get_title(window), printer, settings,
                                    gtk_print_unix_dialog_get_page_setup(dialog)));
}

GtkPageSetup *salon_print_dialog_get_page_setup(GtkWindow *dialog) {
  return gtk_print_unix_dialog_get_page_setup(GTK_PRINT_UNIX_DIALOG(dialog));
}

const GtkPageRange *salon_print_job_get_ranges(GObject *job, int *count) {
  *count = 0;
  if (gtk_print_job_get_pages(GTK_PRINT_JOB(job)) != GTK_PRINT_PAGES_RANGES)
    return NULL;
  return gtk_print_job_get_page_ranges(GTK_PRINT_JOB(job), count);
}

typedef struct {
  SalonPrintedFunc done;
  void *data;
} Request;

static void on_sent(GtkPrintJob *, gpointer pointer, const GError *error) {
  Request *request = pointer;
  request->done(request->data, error ? error->message : NULL);
}

void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data) {
  g_autoptr(GError) error = NULL;
  if (gtk_print_job_set_source_file(GTK_PRINT_JOB(job), pdf_path, &error))
    gtk_print_job_send(GTK_PRINT_JOB(job), on_sent,
                       g_memdup2(&(Request){done, data}, sizeof(Request)), g_free);
  else
    done(data, error->message);
}

G_GNUC_END_IGNORE_DEPRECATIONS
