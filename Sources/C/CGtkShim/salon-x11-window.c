#include "salon-x11.h"

#include <gdk/x11/gdkx.h>

// GTK deprecates its whole X11 API from 4.18, and offers nothing in its place.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

// None on Wayland, and for a window that is not mapped.
static Window xid_of(GtkWindow *window) {
  if (!salon_display_is_x11() || !gtk_widget_get_mapped(GTK_WIDGET(window)))
    return None;
  return gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(window)));
}

static Display *xdisplay(void) {
  return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static Atom atom(const char *name) {
  return gdk_x11_get_xatom_by_name_for_display(gdk_display_get_default(), name);
}

static gboolean is_on_a_monitor(int x, int y) {
  GListModel *monitors = gdk_display_get_monitors(gdk_display_get_default());
  for (guint index = 0; index < g_list_model_get_n_items(monitors); index++) {
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, index);
    int scale = gdk_monitor_get_scale_factor(monitor);
    GdkRectangle area;
    gdk_monitor_get_geometry(monitor, &area);
    if (gdk_rectangle_contains_point(&area, x / scale, y / scale))
      return TRUE;
  }
  return FALSE;
}

gboolean salon_x11_can_keep_above(void) {
  return salon_display_is_x11() &&
         gdk_x11_screen_supports_net_wm_hint(gdk_x11_display_get_screen(gdk_display_get_default()),
                                             "_NET_WM_STATE_ABOVE");
}

void salon_x11_keep_above(GtkWindow *window, gboolean is_above) {
  const long from_application = 1;
  Window xid = xid_of(window);
  if (xid == None)
    return;
  XEvent event = {
      .xclient = {.type = ClientMessage,
                  .window = xid,
                  .message_type = atom("_NET_WM_STATE"),
                  .format = 32,
                  .data.l = {is_above ? 1 : 0, atom("_NET_WM_STATE_ABOVE"), 0, from_application}}};
  XSendEvent(xdisplay(), DefaultRootWindow(xdisplay()), False,
             SubstructureRedirectMask | SubstructureNotifyMask, &event);
}

gboolean salon_x11_get_position(GtkWindow *window, int *x, int *y) {
  Window xid = xid_of(window);
  Window child;
  return xid != None &&
         XTranslateCoordinates(xdisplay(), xid, DefaultRootWindow(xdisplay()), 0, 0, x, y, &child);
}

void salon_x11_move(GtkWindow *window, int x, int y) {
  // The window's corner may be a shadow's, beyond the screen's edge.
  const int inset = 100;
  Window xid = xid_of(window);
  if (xid != None && is_on_a_monitor(x + inset, y + inset))
    XMoveWindow(xdisplay(), xid, x, y);
}

G_GNUC_END_IGNORE_DEPRECATIONS
