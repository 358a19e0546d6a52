import DecoderProtocol
import GalleryModel
import GalleryStore
import Importing
import Posix
import Scheduling

/// Reads the collections of Salon and other applications, told apart by content. Give it only local
/// files that the user chose.
package struct CollectionReader: Sendable {
  private let importer: Importer

  package init(importer: Importer) {
    self.importer = importer
  }

  /// Nil if the file is no collection at all. `shownAs` is its real path, if `path` is only a copy.
  /// A file that the user asked to import `isExpected` to be one, and its first bad line is an error.
  package func read(_ path: FilePath, shownAs: FilePath? = nil, isExpected: Bool) async throws
    -> [ForeignGallery]?
  {
    let origin: FilePath = shownAs ?? path
    do {
      return try await BlockingQueue.files.run {
        let found: [ForeignGallery]? = try galleries(
          in: path, origin: origin, isExpected: isExpected, cancellation: $0)
        importer.rememberPasswords(of: found?.flatMap(\.entries).map(\.plan) ?? [])
        return found
      }
    } catch  where !(error is CancellationError) {
      throw ImportFailure(label: origin.description, error: error)
    }
  }

  private func galleries(
    in path: FilePath, origin: FilePath, isExpected: Bool, cancellation: Cancellation
  ) throws -> [ForeignGallery]? {
    guard try FileSystem.isRegularFile(path) else {
      if isExpected {
        throw FileSystem.exists(path) ? SourceFileError.notRegular : .missing
      }
      return nil
    }
    guard !LibraryLocation.isDatabase(named: path.name) else { return nil }
    let file = try File(reading: path)
    let head: [UInt8] = try file.read(upTo: FileSignature.headLength)
    let name: String =
      origin.name.dropFirst().lastIndex(of: ".").map { String(origin.name[..<$0]) } ?? origin.name
    let hasOwnExtension: Bool = [".imagegallery", ".json"].contains(
      where: origin.name.lowercased().hasSuffix)
    if head.starts(with: "PK\u{03}\u{04}".utf8) {
      return [
        try SalonDocument.read(path, name: name, importer: importer, cancellation: cancellation)
      ]
    }
    guard FileSignature(head: head) == .unknown else { return nil }
    guard let first = TextPayload(head).lines(limit: 1).first else {
      // Zeros are what a crash leaves of a file, and no empty gallery.
      let isBlank: Bool =
        head.count < FileSignature.headLength && (head.isEmpty || head.contains { $0 != 0 })
      return isBlank && (isExpected || hasOwnExtension) ? [ForeignGallery(name: name)] : nil
    }
    let isText: Bool = "{[<#\"'".utf8.contains(first[0]) || SourceReference(first) != nil
    guard isText || isExpected else { return nil }
    guard try file.size() <= Limits.textBytes else {
      throw CollectionError.tooLarge(limit: Limits.textBytes)
    }

    let text = TextPayload(try FileSystem.contents(of: path))
    let found: [ForeignGallery]?
    switch Unicode.Scalar(first[0]) {
    case "{", "[": found = try ImageGalleryJSON.read(text, name: name)
    case "<" where SourceReference(Array(first.dropFirst().dropLast())) == nil:
      found = try GThumbCatalog.read(text, name: name).map { [$0] }
    default:
      found = try SourceList.read(text, folder: origin.parent, isExpected: isExpected).map {
        [ForeignGallery(name: name, plans: $0)]
      }
    }
    guard found?.reduce(0, { $0 + $1.entries.count }) ?? 0 <= Limits.itemsInDrop else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    return found
  }
}
