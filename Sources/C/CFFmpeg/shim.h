#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

// Macros that Swift does not import.
static const int SALON_AV_END = AVERROR_EOF;
static const int SALON_AV_NEEDS_INPUT = AVERROR(EAGAIN);
static const int SALON_AV_NO_MEMORY = AVERROR(ENOMEM);
static const int SALON_AV_NOT_IMPLEMENTED = AVERROR_PATCHWELCOME;
static const int SALON_AV_NO_FUNCTION = AVERROR(ENOSYS);
static const int SALON_SWS_QUALITY = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT;

/// A stream's 3 × 3 display matrix, or NULL. FFmpeg 6.1 moved it.
static inline const int32_t *salon_av_display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData *side =
      av_packet_side_data_get(stream->codecpar->coded_side_data,
                              stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return side ? (const int32_t *)side->data : NULL;
#else
  return (const int32_t *)av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}
