#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  /// Grey, RGB, or CMYK with 255 as full ink. The caller frees it.
  unsigned char *pixels;
  /// The area to decode, within the scaled picture. A width of 0 asks for all of it, and is then
  /// set.
  int left, top, width, height;
  int bands;
  /// After a failure: libjpeg's message, and whether the file needs a feature that libjpeg lacks.
  char failure[200];
  bool is_unsupported;
} SalonJpeg;

/// Decodes a JPEG, or an area of it, at 1 to 8 eighths of its size. Lost pixels are a failure;
/// oddities that lose none are not. It is in C because libjpeg reports errors by `longjmp`.
bool salon_jpeg_decode(const void *bytes, size_t length, int eighths, SalonJpeg *result);

typedef struct {
  /// A Huffman table: how many codes have each length from 1 to 16, and then their symbols.
  unsigned char dc[16 + 256], ac[16 + 256];
  /// The quantization steps, row by row.
  unsigned short steps[64];
} SalonJpegComponent;

typedef struct {
  int width, height, restart_interval;
  /// The blocks of luma for each block of chroma.
  int across, down;
  /// Where the scan's data starts in the file.
  size_t offset;
  SalonJpegComponent y, cb, cr;
} SalonJpegScan;

/// Reads and checks the header. False unless the file is as cameras write it: YCbCr in one Huffman
/// scan, with chroma of at least half the resolution.
bool salon_jpeg_read_scan(const void *bytes, size_t length, SalonJpegScan *scan);

/// Encodes RGB rows. From a quality of 90 up, the colour keeps its full resolution. The caller
/// frees the result, which is NULL on failure.
unsigned char *salon_jpeg_encode(const void *pixels, int width, int height, int quality,
                                 unsigned long *length);
