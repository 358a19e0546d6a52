#include "salon-x11.h"

#include <X11/extensions/XInput2.h>
#include <gdk/x11/gdkx.h>

// GTK deprecates its whole X11 API from 4.18, and offers nothing in its place.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static SalonDragInputFunc report_input;
static gulong handler;

gboolean salon_display_is_x11(void) {
  return GDK_IS_X11_DISPLAY(gdk_display_get_default());
}

static gboolean hide_late_actions(GdkDisplay *display, XEvent *event, gpointer) {
  static gboolean has_dropped;
  if (event->type == PropertyNotify)
    return has_dropped && event->xproperty.atom ==
                              gdk_x11_get_xatom_by_name_for_display(display, "XdndActionList");
  if (event->type == ClientMessage) {
    Atom message = event->xclient.message_type;
    if (message == gdk_x11_get_xatom_by_name_for_display(display, "XdndDrop"))
      has_dropped = TRUE;
    else if (message == gdk_x11_get_xatom_by_name_for_display(display, "XdndEnter"))
      has_dropped = FALSE;
  }
  return FALSE;
}

void salon_x11_ignore_finished_sources(void) {
  static gulong filter;
  if (!filter && salon_display_is_x11())
    filter =
        g_signal_connect(gdk_display_get_default(), "xevent", G_CALLBACK(hide_late_actions), NULL);
}

void salon_x11_forget_window_shapes(void) {
  if (!salon_display_is_x11())
    return;
  Display *display = gdk_x11_display_get_xdisplay(gdk_display_get_default());
  int shape_notify, unused;
  Window root, parent, *windows;
  unsigned count;
  if (!XQueryExtension(display, "SHAPE", &unused, &shape_notify, &unused) ||
      !XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count))
    return;
  for (unsigned index = 0; index < count; index++) {
    XEvent change = {.xany = {.type = shape_notify, .display = display, .window = windows[index]}};
    XPutBackEvent(display, &change);
  }
  XFree(windows);
}

static gboolean report_key(GdkDisplay *display, guint keycode, gboolean is_down) {
  guint keyval = 0;
  gdk_display_translate_key(display, keycode, 0, 0, &keyval, NULL, NULL, NULL);
  if (keyval == GDK_KEY_space)
    report_input(is_down ? SalonDragInputSpaceDown : SalonDragInputSpaceUp);
  else if (keyval == GDK_KEY_Escape && is_down)
    report_input(SalonDragInputEscape);
  return keyval == GDK_KEY_space || keyval == GDK_KEY_Escape;
}

// Hides every button but the first from GDK, which ends a drag at the release of any button,
// including the ones that stand for wheel turns.
static gboolean report_button(int button, gboolean is_down) {
  if (is_down && (button == Button4 || button == Button5))
    report_input(button == Button4 ? SalonDragInputWheelUp : SalonDragInputWheelDown);
  return button != Button1;
}

static gboolean on_xevent(GdkDisplay *display, XEvent *event, gpointer) {
  if (event->type == KeyPress || event->type == KeyRelease)
    return report_key(display, event->xkey.keycode, event->type == KeyPress);

  int opcode, unused;
  static int input_opcode;
  if (!input_opcode &&
      XQueryExtension(event->xany.display, "XInputExtension", &opcode, &unused, &unused))
    input_opcode = opcode;
  if (event->type != GenericEvent || event->xcookie.extension != input_opcode ||
      !event->xcookie.data)
    return FALSE;

  const XIDeviceEvent *input = event->xcookie.data;
  switch (event->xcookie.evtype) {
  case XI_KeyPress:
  case XI_KeyRelease:
    return report_key(display, input->detail, input->evtype == XI_KeyPress);
  case XI_ButtonPress:
  case XI_ButtonRelease:
    return report_button(input->detail, input->evtype == XI_ButtonPress);
  default:
    return FALSE;
  }
}

void salon_x11_watch_drag_input(SalonDragInputFunc report) {
  if (!salon_display_is_x11())
    return;
  GdkDisplay *display = gdk_display_get_default();
  g_clear_signal_handler(&handler, display);
  report_input = report;
  if (report)
    handler = g_signal_connect(display, "xevent", G_CALLBACK(on_xevent), NULL);
}

G_GNUC_END_IGNORE_DEPRECATIONS
