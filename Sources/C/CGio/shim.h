#include <gio/gdesktopappinfo.h>
#include <gio/gio.h>

// Which constants Swift imports as globals changes between GLib versions.
static const GFileQueryInfoFlags SALON_FILE_FOLLOW_LINKS = G_FILE_QUERY_INFO_NONE;
static const GUriFlags SALON_URI_AS_WRITTEN = G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED;
static const GDBusCallFlags SALON_DBUS_CALL_DEFAULT = G_DBUS_CALL_FLAGS_NONE;
static const GIOErrorEnum SALON_IO_ERROR_BROKEN_PIPE = G_IO_ERROR_BROKEN_PIPE;

// Without INHERIT_FDS GLib forks instead of calling posix_spawn, which copies the page tables of a
// large parent. Salon opens its descriptors with O_CLOEXEC.
static const GSubprocessFlags SALON_SPAWN_WITHOUT_OUTPUT =
    G_SUBPROCESS_FLAGS_INHERIT_FDS | G_SUBPROCESS_FLAGS_STDOUT_SILENCE;
static const GSubprocessFlags SALON_SPAWN_SILENTLY = G_SUBPROCESS_FLAGS_INHERIT_FDS |
                                                     G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                                                     G_SUBPROCESS_FLAGS_STDERR_SILENCE;
static const GFormatSizeFlags SALON_SIZE_IN_POWERS_OF_TWO = G_FORMAT_SIZE_IEC_UNITS;
static const GUriFlags SALON_URI_WITH_PASSWORD =
    G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED | G_URI_FLAGS_HAS_PASSWORD;
static const GUriHideFlags SALON_URI_HIDE_PASSWORD = G_URI_HIDE_PASSWORD;
static const GFileMonitorFlags SALON_FILE_MONITOR_DEFAULT = G_FILE_MONITOR_NONE;
static const GBusNameOwnerFlags SALON_OWN_NAME_DEFAULT = G_BUS_NAME_OWNER_FLAGS_NONE;
