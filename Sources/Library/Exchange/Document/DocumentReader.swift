import ArchiveBridge
import DecoderProtocol
import GalleryModel
import GalleryStore
import Hashing
import Importing
import Posix
import Scheduling
import Texts

/// Reads a `.salon` document into the spool. Entry names are only ever compared, never used as paths,
/// and sizes are counted as bytes come out, whatever an entry claims. Every call blocks.
struct DocumentReader {

  /// A manifest may expand to this, or to the size of the whole archive if that is more.
  private static let freeManifestBytes: Int = 128 << 20

  let path: FilePath
  let spool: Spool
  let cancellation: Cancellation

  /// Every picture is spooled, checked and synced, or none is.
  func read(defaultName: String) throws -> [ForeignGallery] {
    var entries: [ForeignGallery.Entry] = []
    do {
      let archiveBytes = try File(reading: path).size()
      let manifest = try readManifest(
        limit: min(max(archiveBytes, Self.freeManifestBytes), Manifest.mostBytes))
      let pictures = manifest.galleries.flatMap(\.pictures)
      entries = pictures.map { Self.entry(for: $0, hasTagsInNote: manifest.predatesMarks) }
      try extract(
        pictures, into: &entries, room: Limits.expandedBytes(ofArchive: archiveBytes))
      try spool.sync(entries.map(\.plan))
      return Self.galleries(of: manifest, sharing: entries[...], defaultName: defaultName)
    } catch {
      spool.removeFiles(of: entries.map(\.plan))
      throw (error as? ArchiveError).map { CollectionError.damagedArchive(message: $0.message) }
        ?? error
    }
  }

  /// `entries` has those of all the galleries, in order.
  private static func galleries(
    of manifest: Manifest, sharing entries: ArraySlice<ForeignGallery.Entry>, defaultName: String
  ) -> [ForeignGallery] {
    var rest = entries
    return manifest.galleries.enumerated().map { index, described in
      var gallery = ForeignGallery(name: described.name ?? defaultName)
      gallery.entries = Array(rest.prefix(described.pictures.count))
      rest = rest.dropFirst(described.pictures.count)
      gallery.sections = (described.sections ?? []).map {
        ForeignGallery.Section(
          name: $0.name, start: $0.start, isFolded: $0.folded ?? false, frame: $0.board?.placement)
      }
      gallery.cover = described.cover
      gallery.query = described.query
      gallery.notes = (described.notes ?? []).map(\.placement)
      if index > 0 { gallery.parent = described.parent.map { $0 + 1 } ?? 0 }
      return gallery
    }
  }

  private static func entry(for picture: Manifest.Entry, hasTagsInNote: Bool)
    -> ForeignGallery.Entry
  {
    var plan = ImportPlan(
      candidates: [], caption: picture.title, source: picture.source.flatMap { WebURL($0) }?.text,
      page: picture.page.flatMap { WebURL($0) }?.text)
    // Salon's entries are named for their hashes, so a message calls a picture by its title.
    if (picture.title ?? "").isEmpty { plan.fileName = picture.file }
    if picture.file == nil, let source = plan.source ?? picture.source {
      plan.source = source
      plan.candidates = [.download(source)]
    }
    plan.allowsDuplicate = true
    plan.ignoresLabels = true
    var marks = picture.marks
    if hasTagsInNote { marks.tags += NoteTags.all(in: picture.note ?? "") }
    return ForeignGallery.Entry(
      plan: plan, title: picture.title, note: picture.note ?? "", marks: marks,
      adjustments: picture.adjustments?.value ?? .unchanged, placement: picture.board?.placement)
  }

  private func readManifest(limit: Int) throws -> Manifest {
    let zip = try ZipReader(reading: path)
    while let name = try zip.nextEntry() {
      guard name == Manifest.entryName else { continue }
      var json = JSONReader()
      while let piece = try zip.read() {
        try cancellation.check()
        guard json.byteCount + piece.count <= limit else {
          throw CollectionError.entryTooLarge(name: name, limit: limit)
        }
        try json.append(piece)
      }
      return try json.decode(Manifest.self)
    }
    throw CollectionError.notADocument
  }

  /// Gives each picture that has a `file` a spooled file of its own, within `room` bytes of disk.
  private func extract(
    _ pictures: [Manifest.Entry], into entries: inout [ForeignGallery.Entry], room: Int
  ) throws {
    var room = room
    var unread = Dictionary(grouping: pictures.indices) { pictures[$0].file }
    let zip = try ZipReader(reading: path)
    while let name = try zip.nextEntry() {
      guard let indices = unread.removeValue(forKey: name) else { continue }
      var copy: FilePath?
      for index in indices {
        try cancellation.check()
        let candidate = try spool.add(fileExtension: Titles.fileExtension(of: name)) { spooled in
          guard let earlier = copy else {
            let hash = try copyEntry(of: zip, named: name, to: spooled, room: &room)
            try check(spooled, hash: hash, named: name, for: indices, in: pictures)
            copy = spooled
            return
          }
          let taken = try FileSystem.link(earlier, to: spooled)
          try Self.take(taken, from: &room)
          // A file system allows only so many links to one file, so the rest go to the new copy.
          if taken > 0 { copy = spooled }
        }
        entries[index].plan.candidates = [candidate]
      }
    }
    if let index = entries.firstIndex(where: \.plan.candidates.isEmpty) {
      let name = pictures[index].file ?? ""
      throw CollectionError.missingEntry(picture: index + 1, name: name.shortened(to: 80))
    }
  }

  /// Returns the entry's hash.
  private func copyEntry(of zip: ZipReader, named name: String, to copy: FilePath, room: inout Int)
    throws -> String
  {
    let file = try File(creating: copy)
    let hasher = SHA256()
    var byteCount = 0
    var limit = Limits.fileBytes
    while let piece = try zip.read() {
      try cancellation.check()
      if byteCount == 0 {
        limit =
          FileSignature(head: Array(piece.prefix(FileSignature.headLength))).format?.byteLimit
          ?? limit
      }
      try Self.take(piece.count, from: &room)
      byteCount += piece.count
      guard byteCount <= limit else {
        throw CollectionError.entryTooLarge(name: name.shortened(to: 80), limit: limit)
      }
      hasher.update(piece)
      try file.write(piece)
    }
    file.startWriting()
    return hasher.finish()
  }

  /// An entry with its stated hash is as it was written, perhaps in a format of a later Salon, so it
  /// fails alone when it is loaded. Without a hash, only its signature shows that it is whole.
  private func check(
    _ copy: FilePath, hash: String, named name: String, for indices: [Int],
    in pictures: [Manifest.Entry]
  ) throws {
    let hashed = indices.filter { pictures[$0].sha256 != nil }
    if let index = hashed.first(where: { pictures[$0].sha256?.lowercased() != hash }) {
      throw CollectionError.wrongHash(picture: index + 1, name: name.shortened(to: 80))
    }
    guard hashed.isEmpty else { return }
    let head = try File(reading: copy).read(upTo: FileSignature.headLength)
    if let reason = FileSignature(head: head).refusal {
      throw CollectionError.notAPicture(picture: indices[0] + 1, reason: reason)
    }
  }

  private static func take(_ bytes: Int, from room: inout Int) throws {
    room -= bytes
    guard room >= 0 else { throw CollectionError.expandsTooMuch(factor: Limits.archiveExpansion) }
  }
}
