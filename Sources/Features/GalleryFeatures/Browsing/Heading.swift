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
    let contents = selection.contents
    let list = contents.slots
    if let index = viewer.current.flatMap({ list.dataIndex(of: $0.slot) }) {
      return tr("\(grouped(index.value + 1)) of \(grouped(list.itemCount))")
    }
    if let total = contents.unfilteredCount {
      return tr("\(grouped(contents.pictureCount)) of \(pictureCount(total))")
    }
    return contents.pictureCount > 0 ? pictureCount(contents.pictureCount) : ""
  }

  /// The whole name of what the grid shows, as an export keeps it.
  var fullSourceName: String {
    name(of: selection.contents.source)
  }

  private func name(of source: Source) -> String {
    switch source {
    case .gallery(let id), .smart(let id): galleries[id]?.name ?? ""
    case .filtered(let base, _): name(of: base)
    case .everything: tr("All Pictures")
    case .recent: tr("Recently Added")
    case .tag(let name): name
    case .trash: tr("Trash")
    case .shelf: tr("Shelf")
    case .search: tr("Search Results")
    }
  }

  private var sourceName: String { fullSourceName.shortened(to: 300) }
}
