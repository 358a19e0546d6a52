/// A stored file, kept byte for byte and shared by every picture with the same hash.
package struct Original: Equatable, Sendable {
  package let sha256: String
  package let byteCount: Int
  package var facts: PictureFacts
  /// The stored file's extension, without the dot.
  package var fileExtension: String

  package init(sha256: String, byteCount: Int, facts: PictureFacts, fileExtension: String? = nil) {
    self.fileExtension = fileExtension ?? facts.format.fileExtension
    self.sha256 = sha256
    self.byteCount = byteCount
    self.facts = facts
  }
}
