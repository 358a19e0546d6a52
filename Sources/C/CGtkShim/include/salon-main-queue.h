#pragma once

/// Makes GLib's default main context run libdispatch's main queue, and so Swift's main actor.
/// Call once, on the main thread.
void salon_main_queue_attach(void);
