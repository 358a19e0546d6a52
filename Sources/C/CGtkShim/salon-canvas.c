#include "salon-widgets.h"

G_DECLARE_FINAL_TYPE(SalonCanvas, salon_canvas, SALON, CANVAS, GtkWidget)

struct _SalonCanvas {
  GtkWidget parent;
  SalonDrawFunc draw;
  void *data;
  GDestroyNotify release;
};

G_DEFINE_TYPE(SalonCanvas, salon_canvas, GTK_TYPE_WIDGET)

static void canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  SalonCanvas *self = SALON_CANVAS(widget);
  self->draw(self->data, snapshot, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
}

static void canvas_finalize(GObject *object) {
  SalonCanvas *self = SALON_CANVAS(object);
  self->release(self->data);
  G_OBJECT_CLASS(salon_canvas_parent_class)->finalize(object);
}

static void salon_canvas_class_init(SalonCanvasClass *class) {
  G_OBJECT_CLASS(class)->finalize = canvas_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = canvas_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "canvas");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void salon_canvas_init(SalonCanvas *) {
}

GtkWidget *salon_canvas_new(SalonDrawFunc draw, void *data, GDestroyNotify release) {
  SalonCanvas *self = g_object_new(salon_canvas_get_type(), NULL);
  self->draw = draw;
  self->data = data;
  self->release = release;
  return GTK_WIDGET(self);
}
