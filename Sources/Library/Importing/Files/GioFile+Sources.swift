import DecoderProtocol
import GLibBridge
import GalleryStore
import Scheduling

/// Reading a source through GIO, with failures as `SourceFileError`. Every call blocks.
extension GioFile {
  init(source uri: String, cancellation: Cancellation) {
    // A local file is opened by its path, because GIO's `file:` parser is stricter than `FileURI`.
    self =
      FileURI.path(of: uri).map { GioFile(path: $0, cancellation: cancellation) }
      ?? GioFile(uri: uri, cancellation: cancellation)
  }

  func sourceEntry() throws -> Entry { try classifyingErrors(entry) }

  func sourceChildren() throws -> [Entry] { try classifyingErrors(children) }

  func openSource() throws -> ByteStream {
    guard !LibraryLocation.isDatabase(named: FileURI.name(of: uri)) else {
      throw DecodeError.notAPicture
    }
    return try classifyingErrors(open)
  }

  /// GIO's own messages repeat the path, which a failure's label already gives.
  private func classifyingErrors<Value>(_ call: () throws -> Value) throws -> Value {
    do {
      return try call()
    } catch let error as GLibError {
      switch error.kind {
      case .notFound: throw SourceFileError.missing
      case .permissionDenied: throw SourceFileError.permissionDenied
      case .nameTooLong: throw SourceFileError.nameTooLong
      case .notMounted: throw SourceFileError.notMounted
      case .notSupported: throw SourceFileError.unsupportedLocation
      default:
        throw SourceFileError.other(
          message: error.description.replacing(uri, with: uri.withoutLogin))
      }
    }
  }
}
