import DecoderProtocol
import GalleryModel
import GalleryStore
import Importing
import Posix
import Scheduling
import Texts

/// Reads the collections of Salon and other applications, told apart by content. Give it only local
/// files that the user chose.
package struct CollectionReader: Sendable {

  private let importer: Importer

  package init(importer: Importer) {
    self.importer = importer
  }

  /// Nil if the file is no collection. `shownAs` is its real path, if `path` is only a copy. If it
  /// `isExpected` to be one, a line that names no source is an error, and no sign of other text.
  /// The plans' spooled files are synced. It throws an `ImportFailure`, and then leaves none.
  package func read(_ path: FilePath, shownAs: FilePath? = nil, isExpected: Bool) async throws
    -> [ForeignGallery]?
  {
    let origin = shownAs ?? path
    do {
      let found = try await BlockingQueue.files.run {
        let found = try galleries(
          in: path, origin: origin, isExpected: isExpected, cancellation: $0)
        importer.rememberLogins(of: found?.flatMap(\.entries).map(\.plan) ?? [])
        return found
      }
      guard var catalog = found?.first, let order = catalog.order else { return found }
      catalog.entries = try await order.arrange(
        catalog.entries, decoders: importer.thumbnails.decoders)
      return [catalog]
    } catch  where !(error is CancellationError) {
      throw ImportFailure(label: origin.description, error: error)
    }
  }

  private func galleries(
    in path: FilePath, origin: FilePath, isExpected: Bool, cancellation: Cancellation
  ) throws -> [ForeignGallery]? {
    guard try FileSystem.isRegularFile(path) else {
      guard isExpected else { return nil }
      throw FileSystem.exists(path) ? SourceFileError.notRegular : .missing
    }
    guard !LibraryLocation.isDatabase(named: path.name) else { return nil }
    let file = try File(reading: path)
    let head = try file.read(upTo: FileSignature.headLength)
    let name = Self.stem(of: origin.name)
    if FileSignature(head: head) == .archive {
      // A ZIP file of pictures is taken like a folder.
      guard try isExpected || ZipFolder(at: path, shownAs: origin) == nil else { return nil }
      let reader = DocumentReader(path: path, spool: importer.spool, cancellation: cancellation)
      return try reader.read(defaultName: name)
    }
    guard FileSignature(head: head) == .unknown else { return nil }
    // A head that cannot be decoded may only be cut inside a character; the whole text will tell.
    let start = (try? TextEncoding.utf8(from: head)) ?? head
    guard let firstLine = SourceLines.first(in: start) else {
      // Zeros are what a crash leaves of a file, and no empty gallery.
      let isBlank = head.count < FileSignature.headLength && !start.contains(0)
      let isJSON = [".imagegallery", ".json"].contains(where: origin.name.lowercased().hasSuffix)
      return isBlank && (isExpected || isJSON) ? [ForeignGallery(name: name)] : nil
    }
    let startsLikeCollection =
      "{[<#\"'".utf8.contains(firstLine[0]) || !ListLine.plans(on: firstLine).isEmpty
      || SourceTable(heading: firstLine) != nil
    guard startsLikeCollection || isExpected else { return nil }
    guard try file.size() <= Limits.textBytes else {
      throw CollectionError.tooLarge(limit: Limits.textBytes)
    }
    let found = try Self.galleries(
      inText: FileSystem.contents(of: path), firstLine: firstLine, origin: origin,
      isExpected: isExpected)
    guard let found else { return nil }
    guard max(found.count, found.reduce(0) { $0 + $1.entries.count }) <= Limits.itemsInDrop else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    return found
  }

  static func galleries(
    inText bytes: [UInt8], firstLine: [UInt8], origin: FilePath, isExpected: Bool
  ) throws -> [ForeignGallery]? {
    let name = stem(of: origin.name)
    let marked = try TextEncoding.utf8(from: bytes)
    let text = marked ?? bytes
    if let line = commentBeforeJSON(in: text) { throw CollectionError.commentInJSON(line: line) }
    if "[#".utf8.contains(firstLine[0]), let plan = SourceList.shortcut(in: text) {
      return [ForeignGallery(name: name, plans: [plan])]
    }
    if !"{[<".utf8.contains(firstLine[0]), let table = SourceTable.find(in: text) {
      // An exported folder's table is named for what it is, and the folder for its gallery.
      var gallery = ForeignGallery(name: origin.name == "pictures.csv" ? origin.parent.name : name)
      gallery.entries = try table.entries(in: text, folder: origin.parent)
      return [gallery]
    }
    switch Unicode.Scalar(firstLine[0]) {
    case "{":
      return [try ImageGalleryJSON.gallery(from: text, defaultName: name)]
    case "["
    where !firstLine.contains("](".utf8)
      || firstLine.dropFirst().first.map("[{".utf8.contains) == true:
      return try ImageGalleryJSON.galleries(from: text, defaultName: name)
    case "<" where SourceReference(SourceLines.unwrapped(firstLine)) == nil:
      return try GThumbCatalog.read(text, isUTF8: marked != nil, defaultName: name).map { [$0] }
    default:
      return try SourceList.read(text, folder: origin.parent, isExpected: isExpected).map {
        [ForeignGallery(name: name, plans: $0)]
      }
    }
  }

  /// The number of the first line, if the text is JSON after some comments.
  private static func commentBeforeJSON(in text: [UInt8]) -> Int? {
    var rest = text[...].drop { $0 <= UInt8(ascii: " ") }
    let start = rest.startIndex
    let comments = [("//", "\n"), ("#", "\n"), ("/*", "*/")]
    while let (_, closer) = comments.first(where: { rest.starts(with: $0.0.utf8) }),
      let end = rest.firstRange(of: closer.utf8)
    {
      rest = rest[end.upperBound...].drop { $0 <= UInt8(ascii: " ") }
    }
    let opening = rest.prefix(256).filter { $0 > UInt8(ascii: " ") }
    guard rest.startIndex > start,
      ["{\"", "[[", "[{"].contains(where: { opening.starts(with: $0.utf8) })
    else { return nil }
    return text[..<start].count { $0 == UInt8(ascii: "\n") } + 1
  }

  private static func stem(of name: String) -> String {
    name.dropFirst().lastIndex(of: ".").map { String(name[..<$0]) } ?? name
  }
}
