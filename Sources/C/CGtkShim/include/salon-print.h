#pragma once

#include <adwaita.h>

// GTK's Unix print dialog. It derives from the deprecated GtkDialog, and its successor,
// GtkPrintDialog, is missing from GTK 4.8.

/// A dialog for printing a PDF. Emits "response".
GtkWindow *salon_print_dialog_new(GtkWindow *parent, const char *title, GtkPageSetup *page);
/// The caller owns the job. NULL if no printer is selected.
GObject *salon_print_dialog_make_job(GtkWindow *dialog);
GtkPageSetup *salon_print_dialog_get_page_setup(GtkWindow *dialog);
/// The ranges that the printer leaves to the application, or NULL for all pages. An open end is -1.
const GtkPageRange *salon_print_job_get_ranges(GObject *job, int *count);

/// `failure` is NULL if the printer has taken the file.
typedef void (*SalonPrintedFunc)(void *data, const char *failure);
void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data);
