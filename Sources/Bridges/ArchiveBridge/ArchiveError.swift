import CArchive
import Localization
import Texts

/// A failure in libarchive's own words.
package struct ArchiveError: Explainable {
  package let message: String

  package var explanation: String { message.asSentence }

  init(_ archive: OpaquePointer?) {
    message = archive_error_string(archive).map { String(cString: $0) } ?? "libarchive"
  }

  /// Throws unless `status` is a success, a count or a warning.
  static func check(_ status: some BinaryInteger, _ archive: OpaquePointer?) throws {
    if status < ARCHIVE_WARN || status == -1 { throw ArchiveError(archive) }
  }
}
