#include "salon-x11.h"

#include <poll.h>
#include <xcb/xcb.h>

// Chromium announces a chunked transfer for anything over about 1 MB and then sends no chunk.
// A working source has its bytes ready by then, so the first chunk gets only a short timeout.
#define FIRST_CHUNK_TIMEOUT_MS 1000

typedef struct {
  xcb_connection_t *connection;
  xcb_window_t window;
  xcb_atom_t property;
} Reader;

static xcb_atom_t intern(xcb_connection_t *connection, const char *name) {
  xcb_intern_atom_reply_t *reply =
      xcb_intern_atom_reply(connection, xcb_intern_atom(connection, 0, strlen(name), name), NULL);
  xcb_atom_t atom = reply ? reply->atom : XCB_ATOM_NONE;
  free(reply);
  return atom;
}

/// Waits for the source's answer (XCB_SELECTION_NOTIFY) or its next chunk (XCB_PROPERTY_NOTIFY).
static SalonReadResult await_event(Reader *reader, int kind, int timeout_ms) {
  gint64 deadline = g_get_monotonic_time() + (gint64)timeout_ms * 1000;
  xcb_flush(reader->connection);
  while (!xcb_connection_has_error(reader->connection)) {
    xcb_generic_event_t *event = xcb_poll_for_event(reader->connection);
    if (!event) {
      gint64 left = deadline - g_get_monotonic_time();
      if (left <= 0)
        return SalonReadStalled;
      poll(&(struct pollfd){xcb_get_file_descriptor(reader->connection), POLLIN, 0}, 1,
           left / 1000 + 1);
      continue;
    }
    gboolean matches = (event->response_type & 0x7f) == kind;
    gboolean refused = FALSE;
    if (matches && kind == XCB_PROPERTY_NOTIFY)
      matches = ((xcb_property_notify_event_t *)event)->state == XCB_PROPERTY_NEW_VALUE;
    else if (matches)
      refused = ((xcb_selection_notify_event_t *)event)->property == XCB_ATOM_NONE;
    free(event);
    if (matches)
      return refused ? SalonReadRefused : SalonReadDone;
  }
  return SalonReadRefused;
}

/// Appends the property to `bytes` and deletes it. The deletion asks the source for its next chunk.
static SalonReadResult take_property(Reader *reader, gsize limit, GByteArray *bytes,
                                     xcb_atom_t *type) {
  xcb_get_property_cookie_t request = xcb_get_property(
      reader->connection, TRUE, reader->window, reader->property, XCB_ATOM_ANY, 0, limit / 4 + 1);
  xcb_get_property_reply_t *reply = xcb_get_property_reply(reader->connection, request, NULL);
  if (!reply)
    return SalonReadRefused;
  gsize length = xcb_get_property_value_length(reply);
  gboolean fits = bytes->len + length <= limit;
  if (fits)
    g_byte_array_append(bytes, xcb_get_property_value(reply), length);
  *type = reply->type;
  free(reply);
  return fits ? SalonReadDone : SalonReadTooLarge;
}

static SalonReadResult read_selection(Reader *reader, const char *mime_type, guint32 time,
                                      int timeout_ms, gsize limit, GByteArray *bytes) {
  xcb_connection_t *connection = reader->connection;
  xcb_convert_selection(connection, reader->window, intern(connection, "XdndSelection"),
                        intern(connection, mime_type), reader->property, time);
  xcb_atom_t type = XCB_ATOM_NONE;
  xcb_atom_t chunked = intern(connection, "INCR");
  SalonReadResult result = await_event(reader, XCB_SELECTION_NOTIFY, timeout_ms);
  if (result == SalonReadDone)
    result = take_property(reader, limit, bytes, &type);
  if (result != SalonReadDone || type != chunked)
    return result;

  g_byte_array_set_size(bytes, 0);
  guint before;
  do {
    before = bytes->len;
    result =
        await_event(reader, XCB_PROPERTY_NOTIFY, before == 0 ? FIRST_CHUNK_TIMEOUT_MS : timeout_ms);
    if (result == SalonReadDone)
      result = take_property(reader, limit, bytes, &type);
  } while (result == SalonReadDone && bytes->len > before);
  return result;
}

SalonReadResult salon_x11_read_drop(const char *display_name, const char *mime_type, guint32 time,
                                    int timeout_ms, gsize limit, GByteArray *bytes) {
  xcb_connection_t *connection = xcb_connect(display_name, NULL);
  SalonReadResult result = SalonReadRefused;
  if (!xcb_connection_has_error(connection)) {
    Reader reader = {connection, xcb_generate_id(connection), intern(connection, "SALON_DROP")};
    xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(connection)).data->root;
    xcb_create_window(connection, 0, reader.window, root, 0, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK,
                      (uint32_t[]){XCB_EVENT_MASK_PROPERTY_CHANGE});
    result = read_selection(&reader, mime_type, time, timeout_ms, limit, bytes);
  }
  xcb_disconnect(connection);
  return result;
}
