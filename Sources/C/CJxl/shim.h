#include <jxl/decode.h>
#include <jxl/version.h>

// libjxl 0.9 removed an unused argument from these three calls.
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
#define SALON_JXL_PIXELS NULL, JXL_COLOR_PROFILE_TARGET_DATA
#else
#define SALON_JXL_PIXELS JXL_COLOR_PROFILE_TARGET_DATA
#endif

static inline JxlDecoderStatus salon_jxl_get_encoding(const JxlDecoder *decoder,
                                                      JxlColorEncoding *encoding) {
  return JxlDecoderGetColorAsEncodedProfile(decoder, SALON_JXL_PIXELS, encoding);
}

static inline JxlDecoderStatus salon_jxl_get_profile_size(const JxlDecoder *decoder, size_t *size) {
  return JxlDecoderGetICCProfileSize(decoder, SALON_JXL_PIXELS, size);
}

static inline JxlDecoderStatus salon_jxl_get_profile(const JxlDecoder *decoder, uint8_t *profile,
                                                     size_t size) {
  return JxlDecoderGetColorAsICCProfile(decoder, SALON_JXL_PIXELS, profile, size);
}
