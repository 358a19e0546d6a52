#include "salon-drag-drop.h"

G_DECLARE_FINAL_TYPE(SalonContent, salon_content, SALON, CONTENT, GdkContentProvider)

struct _SalonContent {
  GdkContentProvider parent;
  GdkContentFormats *formats;
  SalonContentFunc produce;
  void *data;
  GDestroyNotify release;
};

G_DEFINE_TYPE(SalonContent, salon_content, GDK_TYPE_CONTENT_PROVIDER)

static GdkContentFormats *content_ref_formats(GdkContentProvider *provider) {
  return gdk_content_formats_ref(SALON_CONTENT(provider)->formats);
}

static void content_write(GdkContentProvider *provider, const char *mime_type,
                          GOutputStream *stream, int, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data) {
  SalonContent *self = SALON_CONTENT(provider);
  GTask *request = g_task_new(provider, cancellable, callback, user_data);
  g_task_set_task_data(request, g_object_ref(stream), g_object_unref);
  self->produce(self->data, mime_type, request);
}

static gboolean content_write_finish(GdkContentProvider *, GAsyncResult *result, GError **error) {
  return g_task_propagate_boolean(G_TASK(result), error);
}

static void content_finalize(GObject *object) {
  SalonContent *self = SALON_CONTENT(object);
  gdk_content_formats_unref(self->formats);
  self->release(self->data);
  G_OBJECT_CLASS(salon_content_parent_class)->finalize(object);
}

static void salon_content_class_init(SalonContentClass *class) {
  G_OBJECT_CLASS(class)->finalize = content_finalize;
  GdkContentProviderClass *provider = GDK_CONTENT_PROVIDER_CLASS(class);
  provider->ref_formats = content_ref_formats;
  provider->write_mime_type_async = content_write;
  provider->write_mime_type_finish = content_write_finish;
}

static void salon_content_init(SalonContent *) {
}

GdkContentProvider *salon_content_new(const char *const *mime_types, SalonContentFunc produce,
                                      void *data, GDestroyNotify release) {
  SalonContent *self = g_object_new(salon_content_get_type(), NULL);
  self->formats =
      gdk_content_formats_new((const char **)mime_types, g_strv_length((char **)mime_types));
  self->produce = produce;
  self->data = data;
  self->release = release;
  return GDK_CONTENT_PROVIDER(self);
}

static void on_written(GObject *stream, GAsyncResult *result, gpointer data) {
  g_autoptr(GTask) request = data;
  GError *error = NULL;
  if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, &error))
    g_task_return_boolean(request, TRUE);
  else
    g_task_return_error(request, error);
}

void salon_content_reply(GTask *request, GBytes *bytes, const char *failure) {
  if (!bytes) {
    g_task_return_new_error(request, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", failure);
    g_object_unref(request);
    return;
  }
  g_object_set_data_full(G_OBJECT(request), "salon-bytes", g_bytes_ref(bytes),
                         (GDestroyNotify)g_bytes_unref);
  g_output_stream_write_all_async(g_task_get_task_data(request), g_bytes_get_data(bytes, NULL),
                                  g_bytes_get_size(bytes), G_PRIORITY_DEFAULT,
                                  g_task_get_cancellable(request), on_written, request);
}
