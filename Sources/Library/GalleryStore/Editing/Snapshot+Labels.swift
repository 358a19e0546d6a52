import GLibBridge
import GalleryModel
import Texts

extension Snapshot {
  /// An edit for each picture that gives it what it lacks of the title, description, keywords and
  /// rating in its file, among `ids` or for nil in the whole library. It overwrites nothing that a
  /// person has typed or set.
  package func labelEdits(for ids: [PictureID]?, limit: Int = .max) throws -> [Edit] {
    var edits: [Edit] = []
    for (id, metadata) in try self.metadata.labelled(among: ids) where edits.count < limit {
      guard let picture = try pictures[id] else { continue }
      var patch = PicturePatch()
      if metadata.title != picture.title, try isNamedAfterItsFile(picture) {
        patch.title = metadata.title
      }
      if picture.note.isEmpty { patch.note = metadata.description }
      let marks = Self.changes(adding: metadata.marks, to: picture.marks)
      guard patch.title != nil || patch.note != nil || !marks.isEmpty else { continue }
      edits.append(.sequence([.describe(id, patch), .mark([id], marks)]))
    }
    return edits
  }

  /// Any other title may be a person's, even one that came in a document or a list.
  private func isNamedAfterItsFile(_ picture: Picture) throws -> Bool {
    guard let original = picture.original else { return false }
    return try originals.origins(of: original).contains { origin in
      let written = origin.prefix { $0 != "?" && $0 != "#" }.split(separator: "/").last ?? ""
      let name = PercentEncoding.decodeText(written).split(separator: " ").joined(separator: " ")
      return name == picture.title
        || name.lastIndex(of: ".").map { name[..<$0].trimmed } == picture.title
    }
  }

  private static func changes(adding written: Marks, to own: Marks) -> [MarkChange] {
    let known = Set(own.tags.map(\.caseFolded))
    var changes = written.tags.filter { !known.contains($0.caseFolded) }.map(MarkChange.tag)
    if own.stars == 0, written.stars > 0 { changes.append(.stars(written.stars)) }
    if own.flag == .unflagged, written.flag != .unflagged { changes.append(.flag(written.flag)) }
    return changes
  }
}
