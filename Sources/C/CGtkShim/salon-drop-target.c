#include "salon-compat.h"
#include "salon-drag-drop.h"
#include "salon-x11.h"

#define BOTH_ACTIONS (GDK_ACTION_COPY | GDK_ACTION_MOVE)

typedef struct {
  SalonDropCallbacks callbacks;
  void *data;
  // The controller, and the drop that the controller believes to be over it.
  GtkEventController *target;
  GdkDrop *drop;
} Binding;

static GList *destinations;

static void binding_free(gpointer pointer) {
  Binding *binding = pointer;
  destinations = g_list_remove(destinations, binding);
  g_clear_weak_pointer(&binding->drop);
  binding->callbacks.release(binding->data);
  g_free(binding);
}

static Binding *binding_new(gpointer controller, SalonDropCallbacks callbacks, void *data) {
  Binding *binding = g_new(Binding, 1);
  *binding = (Binding){.callbacks = callbacks, .data = data};
  g_object_set_data_full(controller, "salon-binding", binding, binding_free);
  return binding;
}

// A modifier key narrows what the source offers, and a target that asks for anything else gets no
// drop. The action only chooses the cursor: what a drop does is decided in Swift.
static GdkDragAction available_action(GdkDrop *drop, GdkDragAction wanted) {
  GdkDragAction offered = gdk_drop_get_actions(drop) & BOTH_ACTIONS;
  return offered == 0 || (offered & wanted) ? wanted : offered;
}

static gboolean is_kwin(void) {
  const char *desktop = g_getenv("XDG_CURRENT_DESKTOP");
  return !salon_display_is_x11() && desktop && strstr(desktop, "KDE");
}

// KWin tells a source that its data was moved as soon as the pointer is released, whatever the
// target does afterwards. So there another application's drag is taken only as a copy.
static gboolean must_be_copied(GdkDrop *drop) {
  return !gdk_drop_get_drag(drop) && is_kwin();
}

// KWin reports the motion that takes a drag out of a window, and counts a late answer to it as the
// next window's. Chromium accepts only once, so a refusal there would cancel the drop on it.
static gboolean must_not_refuse(GdkDrop *drop, GtkWidget *widget, double x, double y) {
  return gdk_drop_get_drag(drop) && is_kwin() && GTK_IS_WINDOW(widget) &&
         !gtk_widget_contains(widget, x, y);
}

static gboolean on_accept(GtkDropTargetAsync *target, GdkDrop *drop, Binding *self) {
  g_set_weak_pointer(&self->drop, drop);
  gtk_drop_target_async_set_actions(target, must_be_copied(drop) ? GDK_ACTION_COPY : BOTH_ACTIONS);
  return TRUE;
}

static GdkDragAction on_motion(GtkDropTargetAsync *, GdkDrop *drop, double x, double y,
                               Binding *self) {
  SalonOperation operation = self->callbacks.motion(self->data, drop, x, y);
  GtkWidget *widget = gtk_event_controller_get_widget(self->target);
  if (operation == SalonOperationRefuse)
    return must_not_refuse(drop, widget, x, y) ? GDK_ACTION_COPY : 0;
  GdkDragAction wanted = operation == SalonOperationMove ? GDK_ACTION_MOVE : GDK_ACTION_COPY;
  // On Wayland the offered actions shrink to the last one chosen, so a target that kept within them
  // could never switch back.
  return salon_display_is_x11() ? available_action(drop, wanted) : wanted;
}

// On X11 a drag enters a window with no position, and GDK reports the corner. A motion follows.
static GdkDragAction on_enter(GtkDropTargetAsync *target, GdkDrop *drop, double x, double y,
                              Binding *self) {
  gboolean is_window = GTK_IS_WINDOW(gtk_event_controller_get_widget(self->target));
  return is_window && salon_display_is_x11() ? 0 : on_motion(target, drop, x, y, self);
}

static void on_leave(GtkDropTargetAsync *, GdkDrop *drop, Binding *self) {
  g_clear_weak_pointer(&self->drop);
  self->callbacks.leave(self->data, drop);
}

static gboolean on_drop(GtkDropTargetAsync *target, GdkDrop *drop, double x, double y,
                        Binding *self) {
  guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(target));
  self->callbacks.perform(self->data, drop, x, y, time);
  // After FALSE the source would never hear that its drag has ended.
  return TRUE;
}

static void add_target(GtkWidget *widget, Binding *binding) {
  GtkDropTargetAsync *target = gtk_drop_target_async_new(NULL, BOTH_ACTIONS);
  binding->target = GTK_EVENT_CONTROLLER(target);
  g_signal_connect(target, "accept", G_CALLBACK(on_accept), binding);
  g_signal_connect(target, "drag-enter", G_CALLBACK(on_enter), binding);
  g_signal_connect(target, "drag-motion", G_CALLBACK(on_motion), binding);
  g_signal_connect(target, "drag-leave", G_CALLBACK(on_leave), binding);
  g_signal_connect(target, "drop", G_CALLBACK(on_drop), binding);
  gtk_widget_add_controller(widget, binding->target);
}

static GdkDrop *drop_of(GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  gboolean has_drop = type == GDK_DRAG_ENTER || type == GDK_DRAG_LEAVE || type == GDK_DRAG_MOTION ||
                      type == GDK_DROP_START;
  return has_drop ? gdk_dnd_event_get_drop(event) : NULL;
}

// Removes all of a widget's drop targets. A window also has one of GTK's own, for drops that are
// meant for the desktop behind it. Under KWin that one goes stale too, after a drop from another
// application.
static void remove_targets(GtkWidget *widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint index = g_list_model_get_n_items(controllers); index-- > 0;) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, index);
    if (GTK_IS_DROP_TARGET_ASYNC(controller))
      gtk_widget_remove_controller(widget, GTK_EVENT_CONTROLLER(controller));
  }
}

// GTK infers a drop's crossings from the pointer's, so a controller can miss a leave. It then holds
// on to the old drop, and answers every later one with a critical. This hook replaces such a
// controller before GTK sees the next drop's event.
static gboolean renew_stale_targets(GSignalInvocationHint *, guint, const GValue *arguments,
                                    gpointer) {
  GdkDrop *drop = drop_of(g_value_peek_pointer(&arguments[1]));
  for (GList *link = drop ? destinations : NULL; link; link = link->next) {
    Binding *binding = link->data;
    if (!binding->drop || binding->drop == drop)
      continue;
    GtkWidget *widget = gtk_event_controller_get_widget(binding->target);
    on_leave(NULL, binding->drop, binding);
    remove_targets(widget);
    add_target(widget, binding);
  }
  return TRUE;
}

static Binding *destination_of(GtkWidget *widget) {
  for (GList *link = destinations; link; link = link->next) {
    Binding *binding = link->data;
    if (gtk_event_controller_get_widget(binding->target) == widget)
      return binding;
  }
  return NULL;
}

// Gives a drop to the innermost destination under the pointer, without its controller.
static void deliver(GdkDrop *drop, GdkEvent *event, GtkWidget *inside) {
  GtkNative *native = gtk_widget_get_native(inside);
  double x, y, left, top;
  gdk_event_get_position(event, &x, &y);
  gtk_native_get_surface_transform(native, &left, &top);
  graphene_point_t point = GRAPHENE_POINT_INIT(x - left, y - top);
  GtkWidget *widget = gtk_widget_pick(GTK_WIDGET(native), point.x, point.y, GTK_PICK_DEFAULT);
  while (widget && !destination_of(widget))
    widget = gtk_widget_get_parent(widget);
  if (!widget || !salon_widget_convert(GTK_WIDGET(native), widget, &point)) {
    salon_drop_finish(drop, FALSE);
    return;
  }
  Binding *binding = destination_of(widget);
  binding->callbacks.perform(binding->data, drop, point.x, point.y, gdk_event_get_time(event));
}

// A controller can miss a drop's enter too. This keeps the drop's events from it until the next
// crossing brings an enter, and delivers the drop itself if that is released first.
static gboolean hold_back_until_entered(GtkEventController *guard, GdkEvent *event, Binding *self) {
  GdkDrop *drop = drop_of(event);
  if (!drop || drop == self->drop)
    return FALSE;
  if (gdk_event_get_event_type(event) == GDK_DROP_START)
    deliver(drop, event, gtk_event_controller_get_widget(guard));
  return TRUE;
}

void salon_drop_target_attach(GtkWidget *widget, SalonDropCallbacks callbacks, void *data) {
  static gulong hook;
  if (!hook) {
    g_type_class_ref(GDK_TYPE_SURFACE);
    hook = g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0,
                                      renew_stale_targets, NULL, NULL);
  }
  salon_x11_ignore_finished_sources();
  GtkEventController *guard = gtk_event_controller_legacy_new();
  Binding *binding = binding_new(guard, callbacks, data);
  gtk_event_controller_set_propagation_phase(guard, GTK_PHASE_CAPTURE);
  g_signal_connect(guard, "event", G_CALLBACK(hold_back_until_entered), binding);
  gtk_widget_add_controller(widget, guard);
  add_target(widget, binding);
  destinations = g_list_prepend(destinations, binding);
}

gboolean salon_drop_asks_to_move(GdkDrop *drop) {
  // On Wayland the offered actions shrink to the last one chosen, so they say nothing about Shift.
  if (salon_display_is_x11())
    return gdk_drop_get_actions(drop) == GDK_ACTION_MOVE;
  GdkDevice *keyboard = gdk_seat_get_keyboard(gdk_device_get_seat(gdk_drop_get_device(drop)));
  return keyboard && (gdk_device_get_modifier_state(keyboard) & GDK_SHIFT_MASK);
}

void salon_drop_finish(GdkDrop *drop, gboolean accepted) {
  GdkDragAction action = available_action(drop, GDK_ACTION_COPY);
  gboolean would_delete = action == GDK_ACTION_MOVE && !gdk_drop_get_drag(drop);
  if (salon_display_is_x11()) {
    // A GTK source goes by the last status, whatever the drop is finished with.
    if (would_delete)
      gdk_drop_status(drop, GDK_ACTION_COPY, GDK_ACTION_COPY);
    gdk_drop_finish(drop, accepted ? GDK_ACTION_COPY : 0);
  } else {
    // The compositor has chosen the action by now, and finishing with another is a protocol error.
    // A drop that is left unfinished counts as cancelled for its source.
    gdk_drop_finish(drop, accepted && !would_delete ? action : 0);
  }
}
