#include "salon-compat.h"

#ifdef GDK_WINDOWING_WAYLAND
#include <gdk/wayland/gdkwayland.h>
#endif

GClosure *salon_closure_new(void) {
  return g_closure_new_simple(sizeof(GClosure), NULL);
}

gboolean salon_value_holds_boolean(const GValue *value) {
  return G_VALUE_HOLDS_BOOLEAN(value);
}

gboolean salon_object_get_boolean(void *object, const char *name) {
  gboolean value;
  g_object_get(object, name, &value, NULL);
  return value;
}

int salon_object_get_int(void *object, const char *name) {
  int value;
  g_object_get(object, name, &value, NULL);
  return value;
}

void salon_object_set_boolean(void *object, const char *name, gboolean value) {
  g_object_set(object, name, value, NULL);
}

void salon_object_get_color(void *object, const char *name, GdkRGBA *color) {
  g_autoptr(GdkRGBA) value = NULL;
  g_object_get(object, name, &value, NULL);
  *color = *value;
}

void salon_object_set_color(void *object, const char *name, const GdkRGBA *color) {
  g_object_set(object, name, color, NULL);
}

void salon_accessible_set_label(GtkWidget *widget, const char *label) {
  // A button is labelled by its own text, which GTK would put before this label, or in newer
  // versions in its place.
  gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void salon_accessible_set_description(GtkWidget *widget, const char *text) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                 -1);
}

void salon_window_set_application_id([[maybe_unused]] GtkWindow *window,
                                     [[maybe_unused]] const char *id) {
#ifdef GDK_WINDOWING_WAYLAND
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
  if (GDK_IS_WAYLAND_TOPLEVEL(surface))
    gdk_wayland_toplevel_set_application_id(GDK_TOPLEVEL(surface), id);
#endif
}

void salon_accessible_set_selected(GtkWidget *widget, gboolean selected) {
  gtk_accessible_update_state(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

void salon_accessible_set_position(GtkWidget *widget, int position, int count) {
  gtk_accessible_update_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_POS_IN_SET,
                                 position, GTK_ACCESSIBLE_RELATION_SET_SIZE, count, -1);
}

GtkWidget *salon_status_label_new(void) {
#if GTK_CHECK_VERSION(4, 14, 0)
  // Some of these versions hide the name of a status, and all can announce without one.
  return gtk_label_new(NULL);
#else
  return g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
#endif
}

GtkWidget *salon_group_new(void) {
  return g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
}

void salon_status_announce(GtkWidget *status, const char *text) {
  gtk_label_set_text(GTK_LABEL(status), text);
  salon_accessible_set_label(status, text);
#if GTK_CHECK_VERSION(4, 14, 0)
  // GTK drops the announcements of a widget that no screen reader has looked at yet.
  GtkRoot *window = gtk_widget_get_root(status);
  if (window)
    gtk_accessible_announce(GTK_ACCESSIBLE(window), text,
                            GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif
}

#if ADW_CHECK_VERSION(1, 6, 0)
/// Rewrites the named colours, alpha() and mix(), which GTK 4.16 deprecates, in standard CSS.
static char *modernise(const char *css) {
  static const char *const rules[][2] = {
      {"\\balpha\\(([^,]+), ([\\d.]+)\\)", "color-mix(in srgb, \\1 \\g<2>e2%, transparent)"},
      {"(?<!-)mix\\(([^,]+), ([^,]+), ([\\d.]+)\\)", "color-mix(in srgb, \\1, \\2 \\g<3>e2%)"},
      {"@([a-z]+)_([a-z]+)_([a-z]+)", "var(--\\1-\\2-\\3)"},
      {"@([a-z]+)_([a-z\\d]+)", "var(--\\1-\\2)"},
  };
  char *text = g_strdup(css);
  for (size_t index = 0; index < G_N_ELEMENTS(rules); index++) {
    g_autoptr(GRegex) pattern = g_regex_new(rules[index][0], G_REGEX_RAW, 0, NULL);
    g_autofree char *before = text;
    text = g_regex_replace(pattern, before, -1, 0, rules[index][1], 0, NULL);
  }
  return text;
}
#endif

void salon_style_add(const char *css) {
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
#if ADW_CHECK_VERSION(1, 6, 0)
  g_autofree char *modern = modernise(css);
  gtk_css_provider_load_from_string(provider, modern);
#elif GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string(provider, css);
#else
  gtk_css_provider_load_from_data(provider, css, -1);
#endif
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

GtkWidget *salon_color_button_new(void) {
#if GTK_CHECK_VERSION(4, 10, 0)
  return gtk_color_dialog_button_new(
      g_object_new(GTK_TYPE_COLOR_DIALOG, "with-alpha", FALSE, NULL));
#else
  return gtk_color_button_new();
#endif
}

GtkWidget *salon_color_editor_new(void) {
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", FALSE, "show-editor", TRUE, NULL);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

GtkWidget *salon_shortcut_label_new(const char *shortcuts) {
#if ADW_CHECK_VERSION(1, 8, 0)
  return adw_shortcut_label_new(shortcuts);
#else
  // GTK 4.18 deprecates it before libadwaita has the successor.
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return gtk_shortcut_label_new(shortcuts);
  G_GNUC_END_IGNORE_DEPRECATIONS
#endif
}

void salon_widget_get_color(GtkWidget *widget, GdkRGBA *color) {
#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color(widget, color);
#else
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), color);
#endif
}

gboolean salon_widget_convert(GtkWidget *from, GtkWidget *to, graphene_point_t *point) {
  graphene_point_t given = *point;
  return gtk_widget_compute_point(from, to, &given, point);
}

void salon_snapshot_push_color_matrix(GtkSnapshot *snapshot, const float *rows) {
  graphene_matrix_t matrix;
  graphene_matrix_init_from_float(&matrix, rows);
  gtk_snapshot_push_color_matrix(snapshot, &matrix, graphene_vec4_zero());
}
