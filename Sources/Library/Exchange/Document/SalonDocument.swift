import DecoderProtocol
import FoundationEssentials
import GalleryModel
import Hashing
import Importing
import Posix
import Scheduling
import Texts

/// The `.salon` document, as docs/formats.md specifies it.
enum SalonDocument {
  struct Manifest: Codable {
    struct Entry: Codable {
      var file: String?
      var sha256: String?
      var title: String?
      var note: String?
      var source: String?
      var page: String?
    }

    var format: String
    var version: LenientNumber
    var name: String?
    var pictures: [Entry]
  }

  private struct Header: Decodable {
    let format: String
    let version: LenientNumber
  }

  private static let manifestName: String = "gallery.json"
  private static let formatName: String = "salon-gallery"
  private static let majorVersion: Double = 1
  /// How many times its own size an archive may expand to, beyond `slack`.
  private static let mostExpansion: Int = 20
  private static let slack: Int = 256 << 20

  static func write(_ job: ExportJob, to path: FilePath) async throws {
    let entries: [Manifest.Entry] = job.all.filter(ExportFormat.salon.holds).map {
      Manifest.Entry(
        file: $0.original.map(entryName), sha256: $0.original?.sha256, title: $0.title,
        note: $0.note, source: $0.source, page: $0.page)
    }
    let zip: ZipWriter = try await BlockingQueue.files.run { _ in
      let encoder = JSONEncoder()
      encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
      var json: [UInt8]? = Array(
        try encoder.encode(
          Manifest(
            format: formatName, version: LenientNumber(majorVersion), name: job.name,
            pictures: entries)))
      let zip = try ZipWriter(at: path)
      try zip.add(
        manifestName, byteCount: json?.count ?? 0, modified: Int64(Date().timeIntervalSince1970)
      ) { json.take() ?? [] }
      return zip
    }
    var written: Set<String> = []
    try await job.eachPicture { _, picture, original in
      guard written.insert(original.sha256).inserted else { return }
      try await BlockingQueue.files.run { _ in
        let file = try File(reading: job.location.path(of: original))
        let hasher = SHA256()
        try zip.add(entryName(original), byteCount: file.size(), modified: picture.addedAt) {
          let piece: [UInt8] = try file.read(upTo: 1 << 18)
          piece.withUnsafeBytes { hasher.update($0) }
          return piece
        }
        try original.confirm(hash: hasher.finish())
      }
    }
    try await BlockingQueue.files.run { _ in try zip.finish() }
  }

  /// Blocks. Every picture is copied to the staging directory and checked, or none is.
  static func read(_ path: FilePath, name: String, importer: Importer, cancellation: Cancellation)
    throws -> ForeignGallery
  {
    let manifest: Manifest = try readManifest(path)
    guard manifest.pictures.count <= Limits.itemsInDrop else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    var gallery = ForeignGallery(name: manifest.name ?? name)
    gallery.entries = manifest.pictures.map { entry in
      // Only ever the web: a document cannot name a local file.
      let (source, page): (String?, String?) = (
        entry.source.flatMap { WebURL($0) }?.text, entry.page.flatMap { WebURL($0) }?.text
      )
      var plan = ImportPlan(
        candidates: entry.file == nil ? source.map { [.download($0)] } ?? [] : [],
        caption: entry.title, fileName: entry.file, source: source, page: page)
      plan.allowsDuplicate = true
      return ForeignGallery.Entry(plan: plan, title: entry.title, note: entry.note ?? "")
    }
    do {
      try extract(
        manifest, from: path, into: &gallery, importer: importer, cancellation: cancellation)
      if let index = gallery.entries.firstIndex(where: \.plan.candidates.isEmpty) {
        throw manifest.pictures[index].file.map {
          CollectionError.missingEntry(picture: index + 1, name: $0.shortened(to: 80))
        } ?? CollectionError.noSource(picture: index + 1)
      }
    } catch {
      for entry in gallery.entries { importer.removeSpooledFiles(of: entry.plan) }
      throw error
    }
    return gallery
  }

  private static func entryName(_ original: Original) -> String {
    "originals/\(original.sha256).\(original.facts.format.fileExtension)"
  }

  private static func readManifest(_ path: FilePath) throws -> Manifest {
    let zip = try ZipReader(at: path)
    while let name = try zip.next() {
      guard name == manifestName else { continue }
      var json: [UInt8] = []
      try zip.read(
        limit: 4 * Limits.textBytes,
        overLimit: .entryTooLarge(name: manifestName, limit: 4 * Limits.textBytes)
      ) { json += $0 }
      let header: Header = try decodeJSON(Header.self, from: TextPayload(json))
      guard header.format == formatName else { break }
      guard header.version.value < majorVersion + 1 else {
        throw CollectionError.newerDocument(version: header.version.description)
      }
      return try decodeJSON(Manifest.self, from: TextPayload(json))
    }
    throw CollectionError.notADocument
  }

  private static func extract(
    _ manifest: Manifest, from path: FilePath, into gallery: inout ForeignGallery,
    importer: Importer, cancellation: Cancellation
  ) throws {
    var users: [String?: [Int]] = Dictionary(grouping: manifest.pictures.indices) {
      manifest.pictures[$0].file
    }
    var room: Int = try File(reading: path).size() * mostExpansion + slack
    let bomb = CollectionError.expandsTooMuch(factor: mostExpansion)
    let zip = try ZipReader(at: path)
    while let name = try zip.next() {
      guard let indices = users.removeValue(forKey: name) else { continue }
      let hasher = SHA256()
      var first: FilePath?
      for index in indices {
        try cancellation.check()
        // Each picture owns its spooled file, and removes it when it has been loaded.
        let candidate: Candidate = try importer.spool { spooled in
          if let first {
            room -= try FileSystem.link(first, to: spooled)
            guard room >= 0 else { throw bomb }
            return
          }
          let file = try File(creating: spooled)
          let overLimit: CollectionError =
            room < Limits.fileBytes
            ? bomb : .entryTooLarge(name: name.shortened(to: 80), limit: Limits.fileBytes)
          try zip.read(limit: min(room, Limits.fileBytes), overLimit: overLimit) { piece in
            room -= piece.count
            piece.withUnsafeBytes { hasher.update($0) }
            try file.write(piece)
          }
          first = spooled
        }
        gallery.entries[index].plan.candidates = [candidate]
      }
      let head: [UInt8] =
        try first.map { try File(reading: $0).read(upTo: FileSignature.headLength) } ?? []
      let hash: String = hasher.finish()
      if let index = indices.first(where: {
        manifest.pictures[$0].sha256.map { $0.lowercased() != hash } ?? false
      }) {
        throw CollectionError.wrongHash(picture: index + 1, name: name.shortened(to: 80))
      }
      if let refusal = FileSignature(head: head).refusal {
        throw CollectionError.notAPicture(picture: indices[0] + 1, reason: refusal)
      }
    }
  }
}
