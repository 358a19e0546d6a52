import CArchive
import Posix

/// Writes a ZIP file without compression. Every call blocks, and one thread uses it at a time.
package final class ZipWriter: @unchecked Sendable {
  private let archive: OpaquePointer? = archive_write_new()
  private let sink: FileSink

  package init(creating path: FilePath) throws {
    sink = try FileSink(creating: path)
    try check(archive_write_set_format_zip(archive))
    try check(archive_write_zip_set_compression_store(archive))
    // By default, libarchive pads the file with zeros to a whole block.
    try check(archive_write_set_bytes_in_last_block(archive, 1))
    let write:
      @convention(c) (OpaquePointer?, UnsafeMutableRawPointer?, UnsafeRawPointer?, Int) -> Int = {
        _, context, bytes, count in FileSink.write(bytes, count: count, to: context) ? count : -1
      }
    try check(archive_write_open(archive, sink.context, nil, write, nil))
  }

  deinit {
    sink.close()
    archive_write_free(archive)
  }

  /// `modified` is in seconds since 1970.
  package func beginEntry(named name: String, byteCount: Int, modified: Int64) throws {
    let entry = archive_entry_new()
    defer { archive_entry_free(entry) }
    archive_entry_set_pathname(entry, name)
    archive_entry_set_size(entry, Int64(byteCount))
    archive_entry_set_mode(entry, 0o100644)
    archive_entry_set_mtime(entry, Int(modified), 0)
    try check(archive_write_header(archive, entry))
  }

  /// Adds to the current entry.
  package func write(_ bytes: ArraySlice<UInt8>) throws {
    try check(bytes.withUnsafeBytes { archive_write_data(archive, $0.baseAddress, $0.count) })
  }

  package func finish() throws {
    try check(archive_write_close(archive))
  }

  private func check(_ status: some BinaryInteger) throws {
    try sink.check()
    try ArchiveError.check(status, archive)
  }
}
