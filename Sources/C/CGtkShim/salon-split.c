#include "salon-split.h"

#if ADW_CHECK_VERSION(1, 4, 0)

// AdwOverlaySplitView folds only when it is told to. A breakpoint would need a fixed width, but the
// room that the content needs depends on the language and the size of the text. So it is measured.

const char *const SALON_SPLIT_SHOWS_PANEL = "show-sidebar";
const char *const SALON_SPLIT_IS_FOLDED = "collapsed";

GObject *salon_split_get_view(GtkWidget *split) {
  return G_OBJECT(gtk_widget_get_first_child(split));
}

static int least_width(GtkWidget *widget) {
  int least;
  gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  return least;
}

static gboolean should_fold(AdwOverlaySplitView *view, int width) {
  return width < least_width(adw_overlay_split_view_get_sidebar(view)) +
                     least_width(adw_overlay_split_view_get_content(view));
}

static gboolean follow_width(gpointer split) {
  AdwOverlaySplitView *view = ADW_OVERLAY_SPLIT_VIEW(salon_split_get_view(split));
  if (gtk_widget_get_root(split))
    adw_overlay_split_view_set_collapsed(view, should_fold(view, gtk_widget_get_width(split)));
  return G_SOURCE_REMOVE;
}

static void measure(GtkWidget *split, GtkOrientation orientation, int, int *least, int *natural,
                    int *, int *) {
  AdwOverlaySplitView *view = ADW_OVERLAY_SPLIT_VIEW(salon_split_get_view(split));
  gtk_widget_measure(GTK_WIDGET(view), orientation, -1, least, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *least = MAX(least_width(adw_overlay_split_view_get_sidebar(view)),
                 least_width(adw_overlay_split_view_get_content(view)));
  *natural = MAX(*natural, *least);
}

static void allocate(GtkWidget *split, int width, int height, int baseline) {
  AdwOverlaySplitView *view = ADW_OVERLAY_SPLIT_VIEW(salon_split_get_view(split));
  // Folding rearranges widgets, which must wait until this layout is over.
  if (should_fold(view, width) != adw_overlay_split_view_get_collapsed(view))
    g_idle_add_full(G_PRIORITY_HIGH, follow_width, g_object_ref(split), g_object_unref);
  gtk_widget_allocate(GTK_WIDGET(view), MAX(width, least_width(GTK_WIDGET(view))), height, baseline,
                      NULL);
}

GtkWidget *salon_split_new(GtkWidget *panel, GtkWidget *content, gboolean is_at_end) {
  // The panel gets the least width that it needs. A hidden one keeps a point, because the view
  // divides by that width. The view's swipe logs a critical when a window that was touched closes.
  GtkWidget *view = g_object_new(
      ADW_TYPE_OVERLAY_SPLIT_VIEW, "sidebar", panel, "content", content, "sidebar-position",
      is_at_end ? GTK_PACK_END : GTK_PACK_START, "pin-sidebar", TRUE, "enable-show-gesture", FALSE,
      "enable-hide-gesture", FALSE, "min-sidebar-width", 1.0, "max-sidebar-width", 1.0, NULL);
  GtkWidget *split =
      g_object_new(ADW_TYPE_BIN, "child", view, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_set_layout_manager(split, gtk_custom_layout_new(NULL, measure, allocate));
  return split;
}

#else

const char *const SALON_SPLIT_SHOWS_PANEL = "reveal-flap";
const char *const SALON_SPLIT_IS_FOLDED = "folded";

GObject *salon_split_get_view(GtkWidget *split) {
  return G_OBJECT(split);
}

GtkWidget *salon_split_new(GtkWidget *panel, GtkWidget *content, gboolean is_at_end) {
  return g_object_new(ADW_TYPE_FLAP, "flap", panel, "content", content, "separator",
                      gtk_separator_new(GTK_ORIENTATION_VERTICAL), "flap-position",
                      is_at_end ? GTK_PACK_END : GTK_PACK_START, "locked", TRUE, "swipe-to-open",
                      FALSE, NULL);
}

#endif
