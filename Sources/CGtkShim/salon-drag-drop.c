#include "salon-drag-drop.h"
#include "salon-x11.h"

#define BOTH_ACTIONS (GDK_ACTION_COPY | GDK_ACTION_MOVE)

typedef struct {
  SalonDragDropCallbacks callbacks;
  void *data;
  gboolean cancelled;
} Binding;

static void binding_free(gpointer pointer) {
  Binding *binding = pointer;
  binding->callbacks.release(binding->data);
  g_free(binding);
}

static Binding *binding_new(gpointer controller, SalonDragDropCallbacks callbacks, void *data) {
  Binding *binding = g_new(Binding, 1);
  *binding = (Binding){callbacks, data, FALSE};
  g_object_set_data_full(controller, "salon-binding", binding, binding_free);
  return binding;
}

static GdkContentProvider *on_prepare(GtkDragSource *source, double x, double y, Binding *self) {
  // A finger scrolls.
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
  return TRUE; // Or X11 slides the icon back while the window draws its own way home.
}

// `delete_data` is ignored: it is true even after a target finished with no action.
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

static gboolean on_accept(GtkDropTargetAsync *, GdkDrop *, Binding *) {
  return TRUE;
}

static GdkDragAction on_motion(GtkDropTargetAsync *, GdkDrop *drop, double x, double y,
                               Binding *self) {
  SalonOperation operation = self->callbacks.drop_motion(self->data, drop, x, y);
  if (operation == SalonOperationRefuse)
    return 0;
  GdkDragAction wanted = operation == SalonOperationMove ? GDK_ACTION_MOVE : GDK_ACTION_COPY;
  // On Wayland the mask shrinks to the last choice, so following it would never get back.
  return salon_display_is_x11() ? available_action(drop, wanted) : wanted;
}

static void on_leave(GtkDropTargetAsync *, GdkDrop *drop, Binding *self) {
  self->callbacks.drop_leave(self->data, drop);
}

static gboolean on_drop(GtkDropTargetAsync *target, GdkDrop *drop, double x, double y,
                        Binding *self) {
  guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(target));
  self->callbacks.drop_perform(self->data, drop, x, y, time);
  return TRUE; // FALSE leaves the source without an end.
}

void salon_drop_target_attach(GtkWidget *widget, SalonDragDropCallbacks callbacks, void *data) {
  salon_x11_ignore_finished_sources();
  GtkDropTargetAsync *target = gtk_drop_target_async_new(NULL, BOTH_ACTIONS);
  Binding *binding = binding_new(target, callbacks, data);
  g_signal_connect(target, "accept", G_CALLBACK(on_accept), binding);
  g_signal_connect(target, "drag-enter", G_CALLBACK(on_motion), binding);
  g_signal_connect(target, "drag-motion", G_CALLBACK(on_motion), binding);
  g_signal_connect(target, "drag-leave", G_CALLBACK(on_leave), binding);
  g_signal_connect(target, "drop", G_CALLBACK(on_drop), binding);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}

gboolean salon_drop_asks_to_move(GdkDrop *drop) {
  // On Wayland the mask shrinks to whatever was last chosen, so it says nothing about the keys.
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
