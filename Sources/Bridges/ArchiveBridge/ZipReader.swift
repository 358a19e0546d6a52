import CArchive
import Posix

/// Reads a ZIP file's entries in turn. Every call blocks.
package final class ZipReader {
  private let archive: OpaquePointer? = archive_read_new()
  private var buffer: [UInt8] = Array(repeating: 0, count: 1 << 18)

  package init(reading path: FilePath) throws {
    try ArchiveError.check(archive_read_support_format_zip_seekable(archive), archive)
    let status = path.withCString { archive_read_open_filename(archive, $0, 1 << 16) }
    try ArchiveError.check(status, archive)
  }

  deinit {
    archive_read_free(archive)
  }

  /// Moves on to the next entry and returns its name, or nil at the end.
  package func nextEntry() throws -> String? {
    var entry: OpaquePointer?
    let status = archive_read_next_header(archive, &entry)
    try ArchiveError.check(status, archive)
    guard status != ARCHIVE_EOF else { return nil }
    return archive_entry_pathname(entry).map { String(cString: $0) } ?? ""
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
}
