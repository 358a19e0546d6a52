// SentencePiece has only a C++ interface. Swift's C++ mode would spread to every target above this
// one.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SalonTokenizer SalonTokenizer;

/// Reads a serialized model. NULL if it is none.
SalonTokenizer *salon_tokenizer_new(const char *model, size_t length);

void salon_tokenizer_free(SalonTokenizer *tokenizer);

/// Writes the first `capacity` IDs of a UTF-8 text, and returns their number, or -1 on failure.
long salon_tokenizer_encode(const SalonTokenizer *tokenizer, const char *text, int *ids,
                            size_t capacity);

#ifdef __cplusplus
}
#endif
