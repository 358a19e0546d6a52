import GalleryModel
import Texts

/// The paths of a folder's files, without their extensions. No two are alike even so, since a sidecar is
/// found by its picture's stem.
enum FileStems {
  private static let longestFolderName: Int = 60

  static func all(of items: [ExportItem], settings: ExportSettings) throws -> [String] {
    let pattern =
      settings.names == ExportSettings.usualNames ? nil : try TitlePattern(settings.names)
    let folders = settings.hasFolders ? folderNames(of: items) : [:]
    var taken: [String: FileNames] = [:]
    return items.enumerated().map { index, item in
      let folder = item.group.path.compactMap { folders[$0.id].map { $0 + "/" } }.joined()
      guard let pattern else {
        return folder
          + FileNames.numberedStem(index + 1, of: items.count, title: item.picture.title)
      }
      let name = pattern.title(
        of: item.picture, number: index + 1, count: items.count, gallery: item.group.gallery,
        section: item.group.section)
      return folder + taken[folder, default: FileNames()].take(name)
    }
  }

  /// By their headings' IDs. They are numbered, so that they too sort in the order that was made by hand.
  private static func folderNames(of items: [ExportItem]) -> [Int: String] {
    var children: [Int?: [ExportGroup.Heading]] = [:]
    for run in items.runs {
      let path = items[run.lowerBound].group.path
      for level in items.headings(before: run.lowerBound).indices {
        children[path[..<level].last?.id, default: []].append(path[level])
      }
    }
    var names: [Int: String] = [:]
    for siblings in children.values {
      for (index, heading) in siblings.enumerated() {
        names[heading.id] = FileNames.numberedStem(
          index + 1, of: siblings.count, title: String(heading.name.prefix(longestFolderName)),
          digits: 2)
      }
    }
    return names
  }
}
