#pragma once

#include <adwaita.h>

/// A side panel that lies beside the content, or over it when there is no room for both.
GtkWidget *salon_split_new(GtkWidget *panel, GtkWidget *content, gboolean is_at_end);
/// The object that has the two boolean properties below.
GObject *salon_split_get_view(GtkWidget *split);
extern const char *const SALON_SPLIT_SHOWS_PANEL;
extern const char *const SALON_SPLIT_IS_FOLDED;
