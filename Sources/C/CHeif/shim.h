#include <libheif/heif.h>

/// Leaves the limits to Salon and its sandbox. From 1.19 on, libheif's own refuse a phone's 200
/// megapixels.
static inline void salon_heif_lift_limits(struct heif_context *context) {
#if LIBHEIF_HAVE_VERSION(1, 19, 0)
  heif_context_set_security_limits(context, heif_get_disabled_security_limits());
#else
  heif_context_set_maximum_image_size_limit(context, 1 << 30);
#endif
}
