#pragma once

#include <stdbool.h>

/// Confines this process for good: it can only compute, read files and use the descriptors that it
/// is given. Returns 0, or a negative errno.
int salon_sandbox_enter(void);

/// Whether AddressSanitizer is compiled in.
bool salon_is_sanitized(void);
