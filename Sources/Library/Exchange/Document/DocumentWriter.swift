import ArchiveBridge
import FoundationEssentials
import GalleryModel
import Hashing
import Posix
import Scheduling

/// Writes a `.salon` document: the manifest, and each original once. Pictures do not shrink, so
/// nothing is compressed.
enum DocumentWriter {
  static func write(_ job: ExportJob, to path: FilePath) async throws {
    let zip = try await BlockingQueue.files.run { _ in
      let json = try manifest(of: job.order.contents)
      let zip = try ZipWriter(creating: path)
      try zip.beginEntry(
        named: Manifest.entryName, byteCount: json.count,
        modified: Int64(Date().timeIntervalSince1970))
      try zip.write(json[...])
      return zip
    }
    var written: Set<String> = []
    try await job.eachPicture { _, _ in
      // An archive is written from one end to the other, so nothing can be done ahead.
    } finish: { _, item, _ in
      let original = item.image.original
      guard !written.contains(original.sha256) else { return }
      try await BlockingQueue.files.run { _ in
        let file = try File(reading: job.originals.location.path(of: original))
        try zip.beginEntry(
          named: entryName(of: original), byteCount: file.size(), modified: item.picture.addedAt)
        let hasher = SHA256()
        while case let piece = try file.read(upTo: 1 << 18), !piece.isEmpty {
          hasher.update(piece[...])
          try zip.write(piece[...])
        }
        try original.confirm(hash: hasher.finish())
      }
      written.insert(original.sha256)
    }
    try await BlockingQueue.files.run { _ in try zip.finish() }
  }

  private static func manifest(of contents: ExportContents) throws -> [UInt8] {
    let pictures = contents.pictures.filter(ExportFormat.salon.holds)
    guard pictures.count <= Manifest.mostPictures else {
      throw ExportError.tooManyPictures(limit: Manifest.mostPictures)
    }
    let entries = pictures.map(entry)
    let byID = Dictionary(zip(pictures.map(\.id), entries)) { first, _ in first }
    let manifest =
      contents.outline?.manifest(named: contents.name, entries: byID)
      ?? Manifest(own: Manifest.Gallery(name: contents.name, pictures: entries), nested: [])
    let encoder = JSONEncoder()
    // Pretty printing also keeps the text within the density that `JSONReader` accepts.
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    let json = try encoder.encode(manifest)
    guard json.count <= Manifest.mostBytes else {
      throw ExportError.textsTooLarge(limit: Manifest.mostBytes)
    }
    return Array(json)
  }

  private static func entry(for picture: Picture) -> Manifest.Entry {
    let marks = picture.marks
    return Manifest.Entry(
      file: picture.original.map(entryName), sha256: picture.original?.sha256, title: picture.title,
      note: picture.note, source: picture.source, page: picture.page,
      stars: marks.stars == 0 ? nil : marks.stars,
      flag: marks.flag == .unflagged ? nil : marks.flag.rawValue,
      tags: marks.tags.isEmpty ? nil : marks.tags,
      adjustments: picture.adjustments == .unchanged
        ? nil : Manifest.Adjustment(picture.adjustments))
  }

  private static func entryName(of original: Original) -> String {
    "originals/\(original.sha256).\(original.fileExtension)"
  }
}
