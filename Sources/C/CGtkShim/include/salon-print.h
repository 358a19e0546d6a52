#pragma once

#include <adwaita.h>

/// `job` is NULL if the dialog was dismissed. Otherwise the receiver owns it.
typedef void (*SalonPrintFunc)(void *data, GObject *job, gboolean is_letter);
void salon_print_ask(GtkWindow *parent, const char *title, SalonPrintFunc chosen, void *data);

/// `failure` is NULL if the printer has taken the file.
typedef void (*SalonPrintedFunc)(void *data, const char *failure);
void salon_print_send(GObject *job, const char *pdf_path, SalonPrintedFunc done, void *data);
