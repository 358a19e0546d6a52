// On Linux libdispatch wakes once a second, for ever, to see whether the threads of Swift's pool
// are blocked. Salon's never are: what blocks goes to a serial queue, which has a thread of its
// own. In a static link these stand in for the monitor, so that an idle window never wakes. They
// are weak, so a libdispatch that is shared, or needs more of its monitor, simply keeps it.

__attribute__((weak)) void _dispatch_workq_worker_register(void *) {
}

__attribute__((weak)) void _dispatch_workq_worker_unregister(void *) {
}
