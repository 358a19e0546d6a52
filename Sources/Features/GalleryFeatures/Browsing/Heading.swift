import Localization
import Messages
import Texts

/// What a window's header bar says.
@MainActor
package struct Heading {
  let selection: SelectionModel
  let galleries: GalleryIndex
  let viewer: Viewer

  package var title: String {
    viewer.current == nil ? sourceName.withoutControlCharacters : viewer.picture?.displayTitle ?? ""
  }

  package var subtitle: String {
    let list = selection.contents.slots
    if let index = viewer.current.flatMap({ list.dataIndex(of: $0.slot) }) {
      return tr("\(grouped(index.value + 1)) of \(grouped(list.itemCount))")
    }
    if selection.count > 1 { return tr(selection.count, "{n} selected") }
    return list.itemCount > 0 ? pictureCount(list.itemCount) : ""
  }

  /// The whole name of what the grid shows, as an export keeps it.
  var fullSourceName: String {
    switch selection.contents.source {
    case .gallery(let id): galleries[id]?.name ?? ""
    case .trash: tr("Recently Deleted")
    case .shelf: tr("Shelf")
    case .search: tr("Search Results")
    }
  }

  private var sourceName: String { fullSourceName.shortened(to: 300) }
}
