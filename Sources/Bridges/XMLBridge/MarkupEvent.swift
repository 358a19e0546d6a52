/// What a parser meets, in the document's order and with entities decoded.
package enum MarkupEvent {
  case start(name: String, attributes: [String: String], line: Int)
  case end
  /// Text between tags, reported only in XML. One run of text may come in several pieces.
  case text(String)
}

/// Why a parser stopped before the end.
package enum MarkupError: Error {
  /// The XML is not well formed. `message` is libxml2's.
  case malformed(line: Int, message: String)
  /// XML with a document type is not read, since its declarations can cost any amount of time.
  case hasDocumentType
  case overLimit(line: Int)
}
