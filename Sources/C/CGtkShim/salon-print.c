#include "salon-print.h"

#include <gtk/gtkunixprint.h>

// GtkPrintDialog, which succeeds this dialog, is missing from GTK 4.8.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

typedef struct {
  SalonPrintFunc chosen;
  SalonPrintedFunc done;
  void *data;
} Request;

static void on_response(GtkPrintUnixDialog *dialog, int response, Request *request) {
  GtkPageSetup *page = gtk_print_unix_dialog_get_page_setup(dialog);
  GtkPrinter *printer = gtk_print_unix_dialog_get_selected_printer(dialog);
  GtkPrintJob *job = NULL;
  if (response == GTK_RESPONSE_OK && printer) {
    g_autoptr(GtkPrintSettings) settings = gtk_print_unix_dialog_get_settings(dialog);
    job = gtk_print_job_new(gtk_window_get_title(GTK_WINDOW(dialog)), printer, settings, page);
  }
  const char *paper = gtk_paper_size_get_name(gtk_page_setup_get_paper_size(page));
  request->chosen(request->data, (GObject *)job, g_str_equal(paper, GTK_PAPER_NAME_LETTER));
  g_free(request);
  gtk_window_destroy(GTK_WINDOW(dialog));
}

void salon_print_ask(GtkWindow *parent, const char *title, SalonPrintFunc chosen, void *data) {
  GtkWidget *dialog = gtk_print_unix_dialog_new(title, parent);
  gtk_print_unix_dialog_set_manual_capabilities(GTK_PRINT_UNIX_DIALOG(dialog),
                                                GTK_PRINT_CAPABILITY_GENERATE_PDF);
  gtk_print_unix_dialog_set_embed_page_setup(GTK_PRINT_UNIX_DIALOG(dialog), TRUE);
  gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response),
                   g_memdup2(&(Request){chosen, NULL, data}, sizeof(Request)));
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_sent(GtkPrintJob *, gpointer pointer, const GError *error) {
  Request *request = pointer;
  request->done(request->data, error ? error->message : NULL);
}

void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data) {
  g_autoptr(GError) error = NULL;
  if (gtk_print_job_set_source_file(GTK_PRINT_JOB(job), pdf_path, &error))
    gtk_print_job_send(GTK_PRINT_JOB(job), on_sent,
                       g_memdup2(&(Request){NULL, done, data}, sizeof(Request)), g_free);
  else
    done(data, error->message);
}

G_GNUC_END_IGNORE_DEPRECATIONS
