#pragma once

#include <adwaita.h>

// Printing a PDF. A sandbox uses the portal, through GtkPrintDialog. Elsewhere it is GTK's own
// dialog, since the first versions of GtkPrintDialog fail on a desktop that has no portal for
// printing.

/// `job` is NULL if the dialog was dismissed or has failed. Nothing is the callee's to free.
typedef void (*SalonPrinterChosenFunc)(void *data, GObject *job, GtkPrintSettings *settings,
                                       GtkPageSetup *page, const char *failure);
void salon_print_choose(GtkWindow *parent, const char *title, GtkPageSetup *page,
                        gboolean is_sandboxed, SalonPrinterChosenFunc done, void *data);

/// `failure` is NULL if the printer has taken the file.
typedef void (*SalonPrintedFunc)(void *data, const char *failure);
void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data);
