import CArchive
import Glibc
import Posix

private func check(_ status: some BinaryInteger, _ archive: OpaquePointer?) throws {
  guard status < ARCHIVE_WARN || status == -1 || status == ARCHIVE_FAILED else { return }
  // libarchive's own words leave out the system's reason. These two codes are its own.
  if case let code = archive_errno(archive), code > 0, code != EILSEQ, code != EINVAL {
    throw SystemError(.write, "ZIP", code: code)
  }
  throw CollectionError.damagedArchive(
    message: archive_error_string(archive).map { String(cString: $0) } ?? "")
}

/// Writes a ZIP file without compressing, since pictures do not shrink. Every call blocks.
final class ZipWriter: @unchecked Sendable {
  private let archive: OpaquePointer? = archive_write_new()

  init(at path: FilePath) throws {
    try check(archive_write_set_format_zip(archive), archive)
    try check(archive_write_zip_set_compression_store(archive), archive)
    try check(path.withCString { archive_write_open_filename(archive, $0) }, archive)
  }

  deinit {
    archive_write_free(archive)
  }

  /// `next` gives the content in pieces, and an empty one at the end.
  func add(_ name: String, byteCount: Int, modified: Int64, next: () throws -> [UInt8]) throws {
    let entry: OpaquePointer? = archive_entry_new()
    defer { archive_entry_free(entry) }
    archive_entry_set_pathname(entry, name)
    archive_entry_set_size(entry, Int64(byteCount))
    archive_entry_set_mode(entry, 0o100644)
    archive_entry_set_mtime(entry, Int(modified), 0)
    try check(archive_write_header(archive, entry), archive)
    while case let piece = try next(), !piece.isEmpty {
      try check(archive_write_data(archive, piece, piece.count), archive)
    }
  }

  func finish() throws {
    try check(archive_write_close(archive), archive)
  }
}

/// Reads a ZIP file's entries in turn. Their names are only ever compared, never used as paths.
final class ZipReader {
  private let archive: OpaquePointer? = archive_read_new()

  init(at path: FilePath) throws {
    try check(archive_read_support_format_zip_seekable(archive), archive)
    guard path.withCString({ archive_read_open_filename(archive, $0, 1 << 16) }) == ARCHIVE_OK
    else {
      throw CollectionError.damagedArchive(
        message: archive_error_string(archive).map { String(cString: $0) } ?? "")
    }
  }

  deinit {
    archive_read_free(archive)
  }

  /// The next entry's name, or nil at the end.
  func next() throws -> String? {
    var entry: OpaquePointer?
    let status: Int32 = archive_read_next_header(archive, &entry)
    try check(status, archive)
    return status == ARCHIVE_EOF
      ? nil : archive_entry_pathname(entry).map { String(cString: $0) } ?? ""
  }

  /// Gives the current entry in pieces. It counts what comes out, whatever size the entry claims.
  func read(limit: Int, overLimit: CollectionError, _ take: ([UInt8]) throws -> Void) throws {
    var buffer: [UInt8] = Array(repeating: 0, count: 1 << 18)
    var total = 0
    while case let count = archive_read_data(archive, &buffer, buffer.count), count != 0 {
      guard count > 0 else { return try check(ARCHIVE_FATAL, archive) }
      total += count
      guard total <= limit else { throw overLimit }
      try take(Array(buffer[..<count]))
    }
  }
}
