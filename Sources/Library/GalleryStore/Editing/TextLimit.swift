import GalleryModel

/// The most bytes of UTF-8 that a new text may have. Longer ones that a library or a document
/// already holds are kept whole, and cut for display.
package enum TextLimit: Equatable, Sendable {
  case title, note, galleryName, sectionName, tag, query

  package var bytes: Int {
    switch self {
    case .note: 128 << 10
    case .query: 8 << 10
    case .title, .galleryName, .sectionName: 2 << 10
    case .tag: 200
    }
  }

  /// Throws `LibraryError.textTooLong`.
  package func check(_ text: String?) throws {
    if let text, text.utf8.count > bytes { throw LibraryError.textTooLong(self) }
  }

  static func check(_ edit: Edit) throws {
    switch edit {
    case .describe(_, let patch):
      try title.check(patch.title)
      try note.check(patch.note)
    case .describeEach(let patches):
      for (id, patch) in patches { try check(.describe(id, patch)) }
    case .mark(_, let changes):
      for case .tag(let name) in changes { try tag.check(name) }
    case .renameTag(_, let name): try tag.check(name)
    case .addSection(let name, _), .group(_, let name): try sectionName.check(name)
    case .renameSection(_, let name): try sectionName.check(name)
    case .createGallery(let name, _, let text):
      try galleryName.check(name)
      try query.check(text)
    case .duplicateGallery(_, let name, _): try galleryName.check(name)
    case .setQuery(_, let text): try query.check(text)
    case .renameGallery(_, let name): try galleryName.check(name)
    case .sequence(let edits): try edits.forEach(check)
    default: break
    }
  }
}
