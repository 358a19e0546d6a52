import Localization
import Messages
import Texts

/// What a window's header bar says.
@MainActor
package struct Heading {
  let selection: SelectionModel
  let galleries: GalleryIndex
  let viewer: Viewer
  let study: Study

  package var title: String {
    let isOfOne = viewer.current != nil && viewer.comparison == nil
    return isOfOne ? viewer.picture?.displayTitle ?? "" : sourceName.withoutControlCharacters
  }

  /// It names the ways of studying that are on, which could else be taken for the pictures' own looks.
  package var subtitle: String {
    [position, study.isMirrored ? tr("Mirrored") : "", study.isGrey ? tr("Grey") : ""].filter {
      !$0.isEmpty
    }.joined(separator: " · ")
  }

  private var position: String {
    if viewer.comparison != nil { return tr("Comparing \(pictureCount(viewer.shown.count))") }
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
    case .like: tr("Similar Pictures")
    case .duplicates: tr("Duplicates")
    }
  }

  private var sourceName: String { fullSourceName.shortened(to: 300) }
}
