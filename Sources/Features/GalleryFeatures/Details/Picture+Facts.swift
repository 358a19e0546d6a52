import GLibBridge
import GalleryModel
import Importing
import Localization
import Texts

extension Picture {
  /// What is known about it, in words.
  package var factSheet: [(name: String, value: String)] {
    let facts = original?.facts
    let rows: [(String, String?)] = [
      (tr("Size"), facts.map { tr("\($0.width) × \($0.height) pixels") }),
      (tr("Format"), original.map(Self.describe)),
      (tr("Taken"), facts?.takenAt.flatMap(Readable.date(local:))),
      (tr("Added"), Readable.date(seconds: addedAt)),
      (tr("Source"), source),
      (tr("Page"), page),
    ]
    return rows.compactMap { name, value in value.map { (name, $0.shortened(to: 2000)) } }
  }

  /// Where "Open Source Page" leads. Only ever an `http` or `https` URL.
  package var webPage: String? {
    [page, source].lazy.compactMap { $0.flatMap { WebURL($0) } }.first?.text
  }

  private static func describe(_ original: Original) -> String {
    let count = original.facts.frameCount
    let frames = count > 1 ? [tr(count, "{n} frame", "{n} frames")] : []
    return ([original.facts.format.name, Readable.size(bytes: original.byteCount)] + frames).joined(
      separator: ", ")
  }
}
