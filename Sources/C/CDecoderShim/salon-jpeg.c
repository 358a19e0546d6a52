#include "CDecoderShim.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf escape;
  SalonJpeg *result;
  /// Whether the file is one Huffman scan. Lost pixels then always raise JWRN_HIT_MARKER, so
  /// JWRN_JPEG_EOF alone means that only the end marker is missing.
  bool is_single_scan;
} Reporter;

static bool means_unsupported(int code) {
  switch (code) {
  case JERR_BAD_PRECISION:
  case JERR_CCIR601_NOTIMPL:
  case JERR_CONVERSION_NOTIMPL:
  case JERR_FRACT_SAMPLE_NOTIMPL:
  case JERR_NOT_COMPILED:
  case JERR_IMAGE_TOO_BIG:
  case JERR_SOF_UNSUPPORTED:
    return true;
  default:
    return false;
  }
}

static void fail(j_common_ptr decoder) {
  Reporter *reporter = (Reporter *)decoder->err;
  decoder->err->format_message(decoder, reporter->result->failure);
  reporter->result->is_unsupported = means_unsupported(decoder->err->msg_code);
  longjmp(reporter->escape, 1);
}

// libjpeg fills lost pixels with grey and merely warns, so every warning that is not known to be
// harmless is a failure.
static void fail_unless_harmless(j_common_ptr decoder, int level) {
  if (level >= 0)
    return;
  switch (decoder->err->msg_code) {
  case JWRN_EXTRANEOUS_DATA:
  case JWRN_ADOBE_XFORM:
  case JWRN_JFIF_MAJOR:
  case JWRN_NOT_SEQUENTIAL:
    return;
  case JWRN_JPEG_EOF:
    if (((Reporter *)decoder->err)->is_single_scan)
      return;
    break;
  }
  fail(decoder);
}

static void decode(struct jpeg_decompress_struct *decoder, int eighths, SalonJpeg *result) {
  jpeg_read_header(decoder, TRUE);
  ((Reporter *)decoder->err)->is_single_scan =
      !jpeg_has_multiple_scans(decoder) && !decoder->arith_code;
  decoder->scale_num = eighths;
  decoder->scale_denom = 8;
  jpeg_start_decompress(decoder);

  if (result->width == 0) {
    result->width = decoder->output_width;
    result->height = decoder->output_height;
  }
  // Colour is interpolated from the neighbours, so a margin keeps the area's edges exact.
  JDIMENSION first = result->left > 16 ? result->left - 16 : 0;
  JDIMENSION end = result->left + result->width + 16;
  JDIMENSION count = (end < decoder->output_width ? end : decoder->output_width) - first;
  jpeg_crop_scanline(decoder, &first, &count);
  jpeg_skip_scanlines(decoder, result->top);

  result->bands = decoder->output_components;
  size_t stride = (size_t)result->width * result->bands;
  size_t margin = (size_t)(result->left - first) * result->bands;
  result->pixels = malloc(stride * (result->height - 1) + (size_t)count * result->bands);
  if (!result->pixels)
    ERREXIT1(decoder, JERR_OUT_OF_MEMORY, 0);
  for (int y = 0; y < result->height; y++) {
    JSAMPROW row = result->pixels + stride * y;
    jpeg_read_scanlines(decoder, &row, 1);
    if (margin > 0)
      memmove(row, row + margin, stride);
  }

  // Adobe's programs store ink inverted.
  if (decoder->out_color_space == JCS_CMYK && decoder->saw_Adobe_marker)
    for (size_t i = 0; i < stride * result->height; i++)
      result->pixels[i] = 255 - result->pixels[i];
}

bool salon_jpeg_decode(const void *bytes, size_t length, int eighths, SalonJpeg *result) {
  struct jpeg_decompress_struct decoder = {0};
  Reporter reporter = {.result = result};
  decoder.err = jpeg_std_error(&reporter.manager);
  reporter.manager.error_exit = fail;
  reporter.manager.emit_message = fail_unless_harmless;
  result->pixels = NULL;
  if (setjmp(reporter.escape)) {
    free(result->pixels);
    result->pixels = NULL;
  } else {
    jpeg_create_decompress(&decoder);
    jpeg_mem_src(&decoder, bytes, length);
    decode(&decoder, eighths, result);
  }
  jpeg_destroy_decompress(&decoder);
  return result->pixels != NULL;
}

static bool is_plain_scan(struct jpeg_decompress_struct *decoder) {
  if (decoder->jpeg_color_space != JCS_YCbCr || decoder->data_precision != 8 ||
      decoder->arith_code || jpeg_has_multiple_scans(decoder))
    return false;
  for (int i = 0; i < 3; i++) {
    jpeg_component_info *component = decoder->cur_comp_info[i];
    int most = i == 0 ? 2 : 1;
    if (component->component_index != i || component->h_samp_factor > most ||
        component->v_samp_factor > most)
      return false;
  }
  return decoder->Ss == 0 && decoder->Se == 63;
}

static void copy_code(const JHUFF_TBL *table, unsigned char *code) {
  memcpy(code, table->bits + 1, 16);
  memcpy(code + 16, table->huffval, 256);
}

static void describe_scan(struct jpeg_decompress_struct *decoder, SalonJpegScan *scan) {
  scan->width = decoder->image_width;
  scan->height = decoder->image_height;
  scan->restart_interval = decoder->restart_interval;
  scan->across = decoder->max_h_samp_factor;
  scan->down = decoder->max_v_samp_factor;
  SalonJpegComponent *copies[] = {&scan->y, &scan->cb, &scan->cr};
  for (int i = 0; i < 3; i++) {
    jpeg_component_info *component = decoder->cur_comp_info[i];
    copy_code(decoder->dc_huff_tbl_ptrs[component->dc_tbl_no], copies[i]->dc);
    copy_code(decoder->ac_huff_tbl_ptrs[component->ac_tbl_no], copies[i]->ac);
    memcpy(copies[i]->steps, component->quant_table->quantval, sizeof copies[i]->steps);
  }
}

bool salon_jpeg_read_scan(const void *bytes, size_t length, SalonJpegScan *scan) {
  struct jpeg_decompress_struct decoder = {0};
  SalonJpeg failure;
  Reporter reporter = {.result = &failure};
  decoder.err = jpeg_std_error(&reporter.manager);
  reporter.manager.error_exit = fail;
  reporter.manager.emit_message = fail_unless_harmless;
  scan->offset = 0;
  if (!setjmp(reporter.escape)) {
    jpeg_create_decompress(&decoder);
    jpeg_mem_src(&decoder, bytes, length);
    jpeg_read_header(&decoder, TRUE);
    if (is_plain_scan(&decoder)) {
      // Starting checks the tables, and reads none of a single scan's data.
      decoder.scale_denom = 8;
      jpeg_start_decompress(&decoder);
      describe_scan(&decoder, scan);
      scan->offset = length - decoder.src->bytes_in_buffer;
    }
  }
  jpeg_destroy_decompress(&decoder);
  return scan->offset > 0;
}

unsigned char *salon_jpeg_encode(const void *pixels, int width, int height, int quality,
                                 unsigned long *length) {
  struct jpeg_compress_struct encoder = {0};
  SalonJpeg failure;
  Reporter reporter = {.result = &failure};
  unsigned char *bytes = NULL;
  encoder.err = jpeg_std_error(&reporter.manager);
  reporter.manager.error_exit = fail;
  if (setjmp(reporter.escape)) {
    jpeg_destroy_compress(&encoder);
    return NULL;
  }
  jpeg_create_compress(&encoder);
  jpeg_mem_dest(&encoder, &bytes, length);
  encoder.image_width = width;
  encoder.image_height = height;
  encoder.input_components = 3;
  encoder.in_color_space = JCS_RGB;
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, quality, TRUE);
  if (quality >= 90)
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&encoder, TRUE);
  while (encoder.next_scanline < encoder.image_height) {
    JSAMPROW row = (JSAMPROW)pixels + (size_t)3 * width * encoder.next_scanline;
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  return bytes;
}
