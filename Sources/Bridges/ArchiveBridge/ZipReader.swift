import CArchive
import GLibBridge
import Glibc
import Posix

/// Reads a ZIP file's entries in turn. Every call blocks.
package final class ZipReader {
  nonisolated(unsafe) private static let utf8Locale: locale_t? = newlocale(
    1 << LC_CTYPE, "C.UTF-8", nil)

  /// Whether the current entry needs a password.
  package private(set) var isEncrypted: Bool = false
  /// Whether the current entry is a symbolic link.
  package private(set) var isLink: Bool = false

  private let archive: OpaquePointer? = archive_read_new()
  private var streamed: (file: File, start: Int)?
  private var buffer: [UInt8] = Array(repeating: 0, count: 1 << 18)

  package init(reading path: FilePath) throws {
    try ArchiveError.check(archive_read_support_format_zip_seekable(archive), archive)
    let status = path.withCString { archive_read_open_filename(archive, $0, 1 << 16) }
    try ArchiveError.check(status, archive)
  }

  /// Reads from an `entryOffset` on, by the entries' own headers. Unlike the others it keeps no table of
  /// contents, so its memory does not grow with the archive.
  package init(streaming path: FilePath, from offset: Int = 0) throws {
    let file = try File(reading: path)
    streamed = (file, offset)
    try file.seek(to: offset)
    try ArchiveError.check(archive_read_support_format_zip_streamable(archive), archive)
    try ArchiveError.check(archive_read_open_fd(archive, file.descriptor, 1 << 16), archive)
  }

  /// `bytes` must outlive the reader.
  package init(reading bytes: UnsafeRawBufferPointer) throws {
    try ArchiveError.check(archive_read_support_format_zip_seekable(archive), archive)
    try ArchiveError.check(
      archive_read_open_memory(archive, bytes.baseAddress, bytes.count), archive)
  }

  deinit {
    archive_read_free(archive)
  }

  /// Where the current entry begins, for a reader that streams.
  package var entryOffset: Int {
    Int(archive_read_header_position(archive)) + (streamed?.start ?? 0)
  }

  /// Where the next entry's signature is, for going on after damage. Nil if there is none.
  package static func offsetOfEntry(after offset: Int, in path: FilePath) throws -> Int? {
    let signature: [UInt8] = [0x50, 0x4B, 3, 4]
    let file = try File(reading: path)
    var start = offset + 1
    while true {
      try file.seek(to: start)
      let piece = try file.read(upTo: 1 << 16)
      if let found = piece.offsetOfFirst(signature, in: piece.indices) { return start + found }
      guard piece.count > signature.count else { return nil }
      start += piece.count - signature.count
    }
  }

  /// Moves on to the next entry and returns its name, or nil at the end.
  package func nextEntry() throws -> String? {
    // libarchive converts names to the locale's encoding, and drops one that does not fit it.
    let usual = uselocale(Self.utf8Locale)
    defer { uselocale(usual) }
    var entry: OpaquePointer?
    let status = archive_read_next_header(archive, &entry)
    try ArchiveError.check(status, archive)
    guard status != ARCHIVE_EOF else { return nil }
    isEncrypted = archive_entry_is_encrypted(entry) != 0
    isLink = archive_entry_symlink(entry) != nil
    return archive_entry_pathname(entry).map { String(cString: $0, ifNotUTF8: "CP437") } ?? ""
  }

  /// The next piece of the current entry, or nil at its end.
  package func read() throws -> ArraySlice<UInt8>? {
    let count = buffer.withUnsafeMutableBytes {
      archive_read_data(archive, $0.baseAddress, $0.count)
    }
    // A wrong checksum is only a warning to libarchive, but it gives no data.
    guard count >= 0 else { throw ArchiveError(archive) }
    return count == 0 ? nil : buffer[..<count]
  }

  /// The whole of the current entry, or nil if it is longer than `limit`.
  package func contents(upTo limit: Int) throws -> [UInt8]? {
    var bytes: [UInt8] = []
    while let piece = try read() {
      guard bytes.count + piece.count <= limit else { return nil }
      bytes += piece
    }
    return bytes
  }
}
