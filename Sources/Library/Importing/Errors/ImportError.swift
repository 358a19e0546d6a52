import DecoderProtocol
import Localization
import Posix

/// Why one picture did not load. The library stores its JSON as the failure's code, so no case or
/// label may be renamed, here or in a payload's type.
package enum ImportError: Error, Codable, Equatable, Sendable {
  case download(reason: DownloadError)
  case file(reason: SourceFileError)
  case decode(reason: DecodeError)
  /// A fault of the library's own disk or of this system, and not of the source.
  case system(reason: SystemError)
  /// The limit is in bytes.
  case tooLarge(limit: Int)
  /// The drop showed a picture, but gave neither its URL nor its bytes.
  case noSource
  /// An error of any other type, in its own words.
  case other(message: String)

  package init(_ error: any Error) {
    self =
      switch error {
      case let error as ImportError: error
      case let failure as ImportFailure: ImportError(failure.error)
      case let error as DownloadError: .download(reason: error)
      case let error as SourceFileError: .file(reason: error)
      case is FileChanged: .file(reason: .changed)
      case let error as DecodeError: .decode(reason: error)
      case let error as SystemError: .system(reason: error)
      default: .other(message: explain(error))
      }
  }
}
