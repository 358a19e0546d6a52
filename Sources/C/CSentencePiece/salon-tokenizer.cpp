#include "CSentencePiece.h"

#include <algorithm>
#include <memory>
#include <sentencepiece_processor.h>

struct SalonTokenizer {
  sentencepiece::SentencePieceProcessor processor;
};

SalonTokenizer *salon_tokenizer_new(const char *model, size_t length) {
  auto tokenizer = std::make_unique<SalonTokenizer>();
  bool is_read = tokenizer->processor.LoadFromSerializedProto({model, length}).ok();
  return is_read ? tokenizer.release() : nullptr;
}

void salon_tokenizer_free(SalonTokenizer *tokenizer) {
  delete tokenizer;
}

long salon_tokenizer_encode(const SalonTokenizer *tokenizer, const char *text, int *ids,
                            size_t capacity) {
  std::vector<int> all;
  if (!tokenizer->processor.Encode(text, &all).ok())
    return -1;
  return std::copy_n(all.begin(), std::min(all.size(), capacity), ids) - ids;
}
