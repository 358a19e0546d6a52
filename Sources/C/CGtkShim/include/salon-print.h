#pragma once

#include <adwaita.h>

// Printing a PDF. From GTK 4.14 on, a sandbox's dialog and printer are the portal's.

/// `job` is NULL if the dialog was dismissed or has failed. Nothing is the callee's to free.
typedef void (*SalonPrinterChosenFunc)(void *data, GObject *job, GtkPrintSettings *settings,
                                       GtkPageSetup *page, const char *failure);
void salon_print_choose(GtkWindow *parent, const char *title, GtkPageSetup *page,
                        SalonPrinterChosenFunc done, void *data);

/// `failure` is NULL if the printer has taken the file.
typedef void (*SalonPrintedFunc)(void *data, const char *failure);
void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data);
