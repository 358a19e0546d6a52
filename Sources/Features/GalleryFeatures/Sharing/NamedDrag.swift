import DragDrop
import GalleryModel
import GalleryStore
import Texts

// Headings, tags and exports have no picture, so a drag shows their names.

extension DragItem {
  convenience init(named name: String, provider: ItemProvider, localObject: Any, sourceID: SlotID?)
  {
    self.init(itemProvider: provider, localObject: localObject, sourceID: sourceID)
    label = name.withoutControlCharacters.shortened(to: 24)
  }

  /// Other applications get a section's pictures as a folder.
  convenience init(_ section: Section, handOut: HandOut) {
    let provider = handOut.folderProvider(named: section.name) { library in
      try library.sections[section.id].map {
        try library.pictures.all(library.order.pictures(in: $0))
      } ?? []
    }
    self.init(
      named: section.name, provider: provider, localObject: section, sourceID: section.id.slot)
  }
}

extension DragPreviewParameters {
  /// A pill that is wide enough for a name, and starts `inset` from the cell's leading edge.
  init(name: String, in bounds: Rect, inset: Double, height: Double, isMirrored: Bool) {
    let letters = name.shortened(to: 24).reduce(0.0) { $0 + ($1.utf8.count > 2 ? 16 : 9) }
    let width = letters + 32
    let x = isMirrored ? bounds.width - inset - width : inset
    self.init(
      visibleRect: Rect(x: x, y: (height - 30) / 2, width: width, height: 30), cornerRadius: 15,
      backgroundColor: 0x1C71D8)
  }
}

extension DropSession {
  /// Nil unless a section's heading is being dragged.
  var section: Section? { firstItem?.localObject as? Section }

  /// Nil unless a tag is being dragged.
  var tag: Tag? { firstItem?.localObject as? Tag }
}
