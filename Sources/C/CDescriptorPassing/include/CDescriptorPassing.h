#pragma once

// The control-message macros of <sys/socket.h>, which Swift cannot use. Both calls carry one byte
// beside the descriptor, and return -1 with errno set when they fail.

int salon_send_descriptor(int socket, int descriptor);

/// The descriptor is closed on exec. A closed socket fails with EPIPE.
int salon_receive_descriptor(int socket);
