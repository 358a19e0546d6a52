#include <libsoup/soup.h>

// Macros and flags that Swift does not import, or not from every GLib version.
static const GUriFlags SALON_HTTP_URI_FLAGS = SOUP_HTTP_URI_FLAGS;
static const SoupMessageFlags SALON_MESSAGE_NO_REDIRECT = SOUP_MESSAGE_NO_REDIRECT;
static const GConnectFlags SALON_CONNECT_PLAINLY = G_CONNECT_DEFAULT;
