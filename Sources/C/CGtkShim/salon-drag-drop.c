#include "salon-drag-drop.h"
#include "salon-x11.h"

#define BOTH_ACTIONS (GDK_ACTION_COPY | GDK_ACTION_MOVE)

typedef struct {
  SalonDragDropCallbacks callbacks;
  void *data;
  gboolean cancelled;
  // For a destination: its controller, and the drop that the controller believes to be over it.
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

static Binding *binding_new(gpointer controller, SalonDragDropCallbacks callbacks, void *data) {
  Binding *binding = g_new(Binding, 1);
  *binding = (Binding){.callbacks = callbacks, .data = data};
  g_object_set_data_full(controller, "salon-binding", binding, binding_free);
  return binding;
}

static GdkContentProvider *on_prepare(GtkDragSource *source, double x, double y, Binding *self) {
  // A touch starts no drag, so that it can scroll.
  GdkDevice *device = gtk_gesture_get_device(GTK_GESTURE(source));
  gboolean is_touch = device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHSCREEN;
  GdkContentProvider *content = is_touch ? NULL : self->callbacks.drag_prepare(self->data, x, y);
  gtk_gesture_set_state(GTK_GESTURE(source),
                        content ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  return content;
}

static void on_drag_begin(GtkDragSource *, GdkDrag *drag, Binding *self) {
  self->cancelled = FALSE;
  self->callbacks.drag_begin(self->data, drag);
}

static gboolean on_drag_cancel(GtkDragSource *, GdkDrag *, GdkDragCancelReason, Binding *self) {
  self->cancelled = TRUE;
  // FALSE would have GDK slide the icon back on X11, on top of Salon's own return animation.
  return TRUE;
}

// GTK's `delete_data` argument is ignored: it is true even after a target finished with no action.
static void on_drag_end(GtkDragSource *, GdkDrag *drag, gboolean, Binding *self) {
  self->callbacks.drag_end(self->data, drag, self->cancelled);
}

void salon_drag_source_attach(GtkWidget *widget, SalonDragDropCallbacks callbacks, void *data) {
  GtkDragSource *source = gtk_drag_source_new();
  Binding *binding = binding_new(source, callbacks, data);
  gtk_drag_source_set_actions(source, BOTH_ACTIONS);
  g_signal_connect(source, "prepare", G_CALLBACK(on_prepare), binding);
  g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), binding);
  g_signal_connect(source, "drag-cancel", G_CALLBACK(on_drag_cancel), binding);
  g_signal_connect(source, "drag-end", G_CALLBACK(on_drag_end), binding);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(source));
}

void salon_drag_cancel(GdkDrag *drag) {
  // gtk_drag_source_drag_cancel() reports the end, yet the target still gets the drop.
  g_object_ref(drag);
  g_signal_emit_by_name(drag, "cancel", GDK_DRAG_CANCEL_USER_CANCELLED);
  g_object_unref(drag);
}

// A modifier key narrows what the source offers, and a target that asks for anything else gets no
// drop. The action only chooses the cursor: what a drop does is decided in Swift.
static GdkDragAction available_action(GdkDrop *drop, GdkDragAction wanted) {
  GdkDragAction offered = gdk_drop_get_actions(drop) & BOTH_ACTIONS;
  return offered == 0 || (offered & wanted) ? wanted : offered;
}

static gboolean on_accept(GtkDropTargetAsync *, GdkDrop *drop, Binding *self) {
  g_set_weak_pointer(&self->drop, drop);
  return TRUE;
}

static GdkDragAction on_motion(GtkDropTargetAsync *, GdkDrop *drop, double x, double y,
                               Binding *self) {
  SalonOperation operation = self->callbacks.drop_motion(self->data, drop, x, y);
  if (operation == SalonOperationRefuse)
    return 0;
  GdkDragAction wanted = operation == SalonOperationMove ? GDK_ACTION_MOVE : GDK_ACTION_COPY;
  // On Wayland the offered actions shrink to the last one chosen, so a target that kept within them
  // could never switch back.
  return salon_display_is_x11() ? available_action(drop, wanted) : wanted;
}

static void on_leave(GtkDropTargetAsync *, GdkDrop *drop, Binding *self) {
  g_clear_weak_pointer(&self->drop);
  self->callbacks.drop_leave(self->data, drop);
}

static gboolean on_drop(GtkDropTargetAsync *target, GdkDrop *drop, double x, double y,
                        Binding *self) {
  guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(target));
  self->callbacks.drop_perform(self->data, drop, x, y, time);
  // After FALSE the source would never hear that its drag has ended.
  return TRUE;
}

static void add_target(GtkWidget *widget, Binding *binding) {
  GtkDropTargetAsync *target = gtk_drop_target_async_new(NULL, BOTH_ACTIONS);
  binding->target = GTK_EVENT_CONTROLLER(target);
  g_signal_connect(target, "accept", G_CALLBACK(on_accept), binding);
  g_signal_connect(target, "drag-enter", G_CALLBACK(on_motion), binding);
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

// A controller can miss a drop's enter too. This keeps the drop's events from it until the next
// crossing brings an enter, and refuses the drop if it is released before that.
static gboolean hold_back_until_entered(GtkEventControllerLegacy *, GdkEvent *event,
                                        Binding *self) {
  GdkDrop *drop = drop_of(event);
  if (!drop || drop == self->drop)
    return FALSE;
  if (gdk_event_get_event_type(event) == GDK_DROP_START)
    salon_drop_finish(drop, FALSE);
  return TRUE;
}

void salon_drop_target_attach(GtkWidget *widget, SalonDragDropCallbacks callbacks, void *data) {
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
  // On X11 a move asks the source to delete its data. On Wayland, finishing with an action that
  // the source did not offer is a protocol error.
  GdkDragAction action =
      salon_display_is_x11() ? GDK_ACTION_COPY : available_action(drop, GDK_ACTION_COPY);
  gdk_drop_finish(drop, accepted ? action : 0);
}
