import GalleryModel

/// The most bytes of UTF-8 that a new text may have. Longer ones that a library or a document
/// already holds are kept whole, and cut for display.
package enum TextLimit: Equatable, Sendable {
  case title, note, galleryName

  package var bytes: Int { self == .note ? 128 << 10 : 2 << 10 }

  /// Throws `LibraryError.textTooLong`.
  package func check(_ text: String?) throws {
    if let text, text.utf8.count > bytes { throw LibraryError.textTooLong(self) }
  }

  static func check(_ edit: Edit) throws {
    switch edit {
    case .describe(_, let patch):
      try title.check(patch.title)
      try note.check(patch.note)
    case .createGallery(let name, _): try galleryName.check(name)
    case .renameGallery(_, let name): try galleryName.check(name)
    case .sequence(let edits): try edits.forEach(check)
    default: break
    }
  }
}
