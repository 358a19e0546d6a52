import Localization
import Messages

extension Grid {
  /// What the header bar says.
  package var heading: (title: String, subtitle: String) {
    let (count, selected): (Int, Int) = (contents.slots.itemCount, selection.ids.count)
    let subtitle: String =
      selected > 1
      ? tr(selected, "{n} selected") : count > 0 ? pictureCount(count) : ""
    switch contents.scope {
    case .gallery(let id): return (session.gallery(id)?.name ?? "", subtitle)
    case .trash: return (tr("Recently Deleted"), subtitle)
    case .search: return (tr("Search Results"), subtitle)
    }
  }
}

extension Viewer {
  /// Nil while it is closed.
  package var heading: (title: String, subtitle: String)? {
    guard let index = current.flatMap({ grid.contents.slots.dataIndex(of: $0.slot) }) else {
      return nil
    }
    return (
      picture?.title ?? "",
      tr("\(grouped(index.value + 1)) of \(grouped(grid.contents.slots.itemCount))")
    )
  }
}
