import DragDrop
import GalleryModel
import Localization
import Messages
import Texts

/// One row of the sidebar.
package enum SidebarRow: Equatable {
  case everything
  case recent
  case gallery(Gallery)
  case tagsHeading
  case tag(Tag)

  /// The height of a gallery's row, which has a cover. The others are lower.
  static let height: Double = 44
  private static let firstTagSlot: Int64 = -100

  /// A gallery's slot has the gallery's ID, and the others are negative.
  package var id: SlotID {
    switch self {
    case .everything: SlotID(-1)
    case .recent: SlotID(-2)
    case .gallery(let gallery): gallery.id.slot
    case .tagsHeading: SlotID(-3)
    case .tag(let tag): SlotID(Self.firstTagSlot - tag.id)
    }
  }

  var slot: Slot { Slot(id: id, aspectRatio: gallery == nil ? Float(Self.height) / 34 : 1) }

  package var title: String {
    switch self {
    case .everything: tr("All Pictures")
    case .recent: tr("Recently Added")
    case .gallery(let gallery): gallery.displayName
    case .tagsHeading: tr("Tags")
    case .tag(let tag): tag.name.withoutControlCharacters
    }
  }

  /// What a click on it shows.
  var source: Source? {
    switch self {
    case .everything: .everything
    case .recent: .recent
    case .gallery(let gallery): gallery.isSmart ? .smart(gallery.id) : .gallery(gallery.id)
    case .tagsHeading: nil
    case .tag(let tag): .tag(tag.name)
    }
  }

  package var gallery: Gallery? {
    if case .gallery(let gallery) = self { gallery } else { nil }
  }

  package var tag: Tag? {
    if case .tag(let tag) = self { tag } else { nil }
  }

  package var canBeRenamed: Bool { gallery != nil || tag != nil }
}

// These loops live outside the main actor, where a closure would check its executor at every element.

extension SidebarRow {
  static func all(of tree: GalleryTree, collapsed: Set<GalleryID>, tags: [Tag]) -> [SidebarRow] {
    var rows: [SidebarRow] = [.everything, .recent]
    var rest = tree.ordered[...]
    while let gallery = rest.first {
      rows.append(.gallery(gallery))
      rest = rest.dropFirst(collapsed.contains(gallery.id) ? tree.subtree(of: gallery.id).count : 1)
    }
    return rows + (tags.isEmpty ? [] : [.tagsHeading] + tags.map(SidebarRow.tag))
  }
}

extension [SidebarRow] {
  var slots: [Slot] { map(\.slot) }

  var byID: [SlotID: SidebarRow] { Dictionary(uniqueKeysWithValues: map { ($0.id, $0) }) }
}
