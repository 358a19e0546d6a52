// On Linux, libdispatch has a monitor that wakes once a second, for ever, to add threads to Swift's
// cooperative pool if its own are blocked. Salon never blocks them: blocking calls run on serial
// queues, which have threads of their own (see BlockingQueue).
//
// In a static link these empty functions replace the monitor, so that an idle window never wakes.
// They are weak, so a shared libdispatch, or one that needs more of its monitor, keeps its own.

__attribute__((weak)) void _dispatch_workq_worker_register(void *) {
}

__attribute__((weak)) void _dispatch_workq_worker_unregister(void *) {
}
