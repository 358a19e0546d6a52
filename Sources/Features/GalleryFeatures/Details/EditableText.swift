import GalleryModel
import GalleryStore
import Texts

/// A stored text as its field shows it.
package struct EditableText: Equatable {
  package let text: String
  /// False if it was cut for display, so that typing would lose the rest, or is over its limit.
  package let canEdit: Bool

  init(_ stored: String, limit: TextLimit) {
    text = stored.shortened(to: limit.bytes)
    canEdit = text.utf8.elementsEqual(stored.utf8) && stored.utf8.count <= limit.bytes
  }
}

extension Picture {
  package var editableTitle: EditableText { EditableText(title, limit: .title) }
  package var editableNote: EditableText { EditableText(note, limit: .note) }
}

extension SelectionSummary {
  package var editableNote: EditableText? { note.map { EditableText($0, limit: .note) } }
}
