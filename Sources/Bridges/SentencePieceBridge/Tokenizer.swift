import CSentencePiece

/// A SentencePiece model, which cuts a text into numbered pieces.
package final class Tokenizer {
  private let handle: OpaquePointer

  /// Nil unless the bytes are a model.
  package init?(model: [UInt8]) {
    guard let handle = salon_tokenizer_new(model, model.count) else { return nil }
    self.handle = handle
  }

  deinit {
    salon_tokenizer_free(handle)
  }

  /// The IDs of the first `limit` pieces. Nil if the model cannot encode the text.
  package func ids(of text: String, limit: Int) -> [Int]? {
    var ids = [Int32](repeating: 0, count: limit)
    let count = salon_tokenizer_encode(handle, text, &ids, limit)
    return count < 0 ? nil : ids.prefix(count).map(Int.init)
  }
}
