#include "salon-drag-drop.h"

typedef struct {
  SalonDragCallbacks callbacks;
  void *data;
  gboolean cancelled;
} Binding;

static void binding_free(gpointer pointer) {
  Binding *binding = pointer;
  binding->callbacks.release(binding->data);
  g_free(binding);
}

static GdkContentProvider *on_prepare(GtkDragSource *source, double x, double y, Binding *self) {
  GdkContentProvider *content = self->callbacks.prepare(self->data, source, x, y);
  gtk_gesture_set_state(GTK_GESTURE(source),
                        content ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  return content;
}

static void on_drag_begin(GtkDragSource *, GdkDrag *drag, Binding *self) {
  self->cancelled = FALSE;
  self->callbacks.begin(self->data, drag);
}

static gboolean on_drag_cancel(GtkDragSource *, GdkDrag *, GdkDragCancelReason, Binding *self) {
  self->cancelled = TRUE;
  // FALSE would have GDK slide the icon back on X11, on top of Salon's own return animation.
  return TRUE;
}

// GTK's `delete_data` argument is ignored: it is true even after a target finished with no action.
static void on_drag_end(GtkDragSource *, GdkDrag *drag, gboolean, Binding *self) {
  self->callbacks.end(self->data, drag, self->cancelled);
}

GtkGesture *salon_drag_source_attach(GtkWidget *widget, SalonDragCallbacks callbacks, void *data) {
  GtkDragSource *source = gtk_drag_source_new();
  Binding *binding = g_new(Binding, 1);
  *binding = (Binding){.callbacks = callbacks, .data = data};
  g_object_set_data_full(G_OBJECT(source), "salon-binding", binding, binding_free);

  g_signal_connect(source, "prepare", G_CALLBACK(on_prepare), binding);
  g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), binding);
  g_signal_connect(source, "drag-cancel", G_CALLBACK(on_drag_cancel), binding);
  g_signal_connect(source, "drag-end", G_CALLBACK(on_drag_end), binding);
  // A button keeps a click's release from later phases, and a source that misses it never drags
  // again.
  if (GTK_IS_BUTTON(widget))
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(source), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(source));
  return GTK_GESTURE(source);
}

void salon_drag_cancel(GdkDrag *drag) {
  // gtk_drag_source_drag_cancel() reports the end, yet the target still gets the drop.
  g_object_ref(drag);
  g_signal_emit_by_name(drag, "cancel", GDK_DRAG_CANCEL_USER_CANCELLED);
  g_object_unref(drag);
}
