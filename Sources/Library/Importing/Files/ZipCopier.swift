import ArchiveBridge
import DecoderProtocol
import GalleryModel
import Posix
import Scheduling

/// Copies a ZIP file's entries into the spool, within the room that the archive may take. Every call blocks.
package struct ZipCopier {
  private let spool: Spool
  private let cancellation: Cancellation
  private let room: Int
  package private(set) var copiedBytes: Int = 0

  package init(spool: Spool, archiveBytes: Int, cancellation: Cancellation) {
    self.spool = spool
    self.cancellation = cancellation
    room = Limits.expandedBytes(ofArchive: archiveBytes)
  }

  /// Nil unless the current entry is a picture, or has a picture's name and so must fail by it.
  package mutating func copyPicture(from zip: ZipReader, named name: String) throws -> Candidate? {
    try cancellation.check()
    let first = try zip.read() ?? []
    let format = FileSignature(head: Array(first.prefix(FileSignature.headLength))).format
    guard format != nil || Titles.hasPictureExtension(name) else { return nil }
    return .spooled(
      try copy(first, andRestOf: zip, limit: format?.byteLimit ?? Limits.fileBytes).name)
  }

  mutating func copySidecar(from zip: ZipReader) throws -> FilePath {
    try copy([], andRestOf: zip, limit: Limits.sidecarBytes)
  }

  /// Returns the name of another spooled file with the same bytes.
  mutating func link(_ file: FilePath) throws -> String {
    try spool.addFile { try take(FileSystem.link(file, to: $0)) }.name
  }

  private mutating func copy(_ first: ArraySlice<UInt8>, andRestOf zip: ZipReader, limit: Int)
    throws -> FilePath
  {
    try spool.addFile { path in
      let file = try File(creating: path)
      var byteCount = 0
      var next: ArraySlice<UInt8>? = first
      while let piece = next.take() {
        try cancellation.check()
        try take(piece.count)
        byteCount += piece.count
        guard byteCount <= limit else { throw ImportError.tooLarge(limit: limit) }
        try file.write(piece)
        next = try zip.read()
      }
      file.startWriting()
    }
  }

  private mutating func take(_ bytes: Int) throws {
    copiedBytes += bytes
    guard copiedBytes <= room else { throw ZipError.expandsTooMuch }
  }
}
