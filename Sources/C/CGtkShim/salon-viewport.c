#include "salon-widgets.h"

G_DECLARE_FINAL_TYPE(SalonViewport, salon_viewport, SALON, VIEWPORT, GtkWidget)

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

struct _SalonViewport {
  GtkWidget parent;
  GtkWidget *flow_box;
  GtkAdjustment *horizontal, *vertical;
  SalonViewportCallbacks callbacks;
  void *data;
};

G_DEFINE_TYPE_WITH_CODE(SalonViewport, salon_viewport, GTK_TYPE_WIDGET,
                        G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

static void viewport_set_property(GObject *object, guint id, const GValue *value, GParamSpec *) {
  SalonViewport *self = SALON_VIEWPORT(object);
  if (id == PROP_HADJUSTMENT)
    g_set_object(&self->horizontal, g_value_get_object(value));
  else if (id == PROP_VADJUSTMENT)
    g_set_object(&self->vertical, g_value_get_object(value));
}

static void viewport_get_property(GObject *object, guint id, GValue *value, GParamSpec *) {
  SalonViewport *self = SALON_VIEWPORT(object);
  if (id == PROP_HADJUSTMENT)
    g_value_set_object(value, self->horizontal);
  else if (id == PROP_VADJUSTMENT)
    g_value_set_object(value, self->vertical);
  else
    g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void viewport_allocate(GtkWidget *widget, int width, int height, int) {
  SalonViewport *self = SALON_VIEWPORT(widget);
  self->callbacks.resize(self->data, width, height);
  salon_widget_place(self->flow_box, 0, 0, width, height);
}

// Makes the grid one stop for Tab. The flow box would visit its recycled children out of order.
static gboolean viewport_focus(GtkWidget *widget, GtkDirectionType) {
  SalonViewport *self = SALON_VIEWPORT(widget);
  if (gtk_widget_get_focus_child(widget) || gtk_widget_is_focus(widget))
    return FALSE;
  return self->callbacks.focus(self->data);
}

static void viewport_dispose(GObject *object) {
  SalonViewport *self = SALON_VIEWPORT(object);
  g_clear_pointer(&self->flow_box, gtk_widget_unparent);
  g_clear_object(&self->horizontal);
  g_clear_object(&self->vertical);
  G_OBJECT_CLASS(salon_viewport_parent_class)->dispose(object);
}

static void viewport_finalize(GObject *object) {
  SalonViewport *self = SALON_VIEWPORT(object);
  self->callbacks.release(self->data);
  G_OBJECT_CLASS(salon_viewport_parent_class)->finalize(object);
}

static void salon_viewport_class_init(SalonViewportClass *class) {
  GObjectClass *object = G_OBJECT_CLASS(class);
  object->set_property = viewport_set_property;
  object->get_property = viewport_get_property;
  object->dispose = viewport_dispose;
  object->finalize = viewport_finalize;
  g_object_class_override_property(object, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object, PROP_VSCROLL_POLICY, "vscroll-policy");
  GTK_WIDGET_CLASS(class)->size_allocate = viewport_allocate;
  GTK_WIDGET_CLASS(class)->focus = viewport_focus;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void flow_box_measure(GtkWidget *, GtkOrientation, int, int *minimum, int *natural, int *,
                             int *) {
  *minimum = *natural = 0;
}

static void flow_box_allocate(GtkWidget *flow_box, int, int, int) {
  SalonViewport *self = SALON_VIEWPORT(gtk_widget_get_parent(flow_box));
  self->callbacks.place(self->data);
}

// Turns off the flow box's own input: its rubber band steals fast drags, and its key bindings move
// a second cursor.
static void silence_controllers(GtkWidget *widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
  }
}

// With its layout replaced, the flow box divides by zero when it moves its cursor.
static gboolean refuse_cursor_move(GtkFlowBox *box, GtkMovementStep, int, gboolean, gboolean,
                                   gpointer) {
  g_signal_stop_emission_by_name(box, "move-cursor");
  return TRUE;
}

static void salon_viewport_init(SalonViewport *self) {
  self->flow_box = gtk_flow_box_new();
  gtk_flow_box_set_selection_mode(GTK_FLOW_BOX(self->flow_box), GTK_SELECTION_NONE);
  gtk_widget_set_layout_manager(self->flow_box,
                                gtk_custom_layout_new(NULL, flow_box_measure, flow_box_allocate));
  silence_controllers(self->flow_box);
  g_signal_connect(self->flow_box, "move-cursor", G_CALLBACK(refuse_cursor_move), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->flow_box),
                                 GTK_ACCESSIBLE_PROPERTY_MULTI_SELECTABLE, TRUE, -1);
  gtk_widget_set_parent(self->flow_box, GTK_WIDGET(self));
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}

GtkWidget *salon_viewport_new(SalonViewportCallbacks callbacks, void *data) {
  SalonViewport *self = g_object_new(salon_viewport_get_type(), NULL);
  self->callbacks = callbacks;
  self->data = data;
  return GTK_WIDGET(self);
}

GtkFlowBox *salon_viewport_get_flow_box(GtkWidget *viewport) {
  return GTK_FLOW_BOX(SALON_VIEWPORT(viewport)->flow_box);
}

void salon_widget_place(GtkWidget *widget, int x, int y, int width, int height) {
  // GTK warns about a widget that is allocated without being measured, or below its minimum.
  int least_width, least_height;
  gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  width = MAX(width, least_width);
  gtk_widget_measure(widget, GTK_ORIENTATION_VERTICAL, width, &least_height, NULL, NULL, NULL);
  gtk_widget_size_allocate(widget, &(GtkAllocation){x, y, width, MAX(height, least_height)}, -1);
}
