import DecoderProtocol
import GLibBridge
import GalleryModel
import Hashing
import Posix
import Scheduling

/// A hashed copy in the staging directory. Whoever gets one must keep it or remove it.
struct StagedFile: Sendable {
  let path: FilePath
  let sha256: String
  let byteCount: Int
  /// Whether it is only a second name of a file that the library has.
  var isTwin: Bool = false

  /// Removes the staged file. The call blocks.
  func remove() {
    FileSystem.removeOrWarn(path)
  }
}

/// Copies sources into the library's staging directory, hashing them on the way. Every call blocks,
/// and one that throws leaves no file.
struct Staging: Sendable {

  /// A file up to this size is hashed before any of it is written.
  private static let smallLength: Int = 1 << 20

  let directory: FilePath
  /// Tests give one limit for all formats.
  let byteLimit: Int?
  var twins: StoredTwins?

  func stage(_ bytes: [UInt8]) throws -> StagedFile {
    try stage(head: bytes, rest: nil, expectedLength: bytes.count) { _ in }
  }

  func stage(fileAt uri: String, cancellation: Cancellation, progress: (Double) -> Void) throws
    -> StagedFile
  {
    let source = GioFile(source: uri, cancellation: cancellation)
    let entry = try source.sourceEntry()
    guard entry.kind == .file else { throw SourceFileError.notRegular }

    let stream = try source.openSource()
    let version = try stream.fileVersion()
    let headLength = entry.byteCount <= Self.smallLength ? entry.byteCount : 0
    let head = try stream.read(upTo: max(headLength, FileSignature.headLength))

    // A descriptor only allows a reflink and cache advice, so the copy can do without one.
    let local = FileURI.path(of: uri).flatMap { try? File(reading: $0) }
    let staged = try stage(
      head: head, rest: stream, expectedLength: entry.byteCount, cloning: local,
      fileExtension: Titles.fileExtension(of: entry.name), progress: progress)
    do {
      guard try stream.fileVersion() == version else { throw FileChanged() }
      try local?.leaveCache()
    } catch {
      staged.remove()
      throw error
    }
    return staged
  }

  /// What is no picture is refused by its `head`, before anything is written. So is an
  /// `expectedLength` over the limit, which is zero if unknown. `source` is shared by a reflink where possible.
  func stage(
    head: [UInt8], rest: ByteStream?, expectedLength: Int, cloning source: File? = nil,
    fileExtension: String? = nil,
    progress: (Double) -> Void
  ) throws -> StagedFile {
    guard !head.isEmpty else { throw DecodeError.empty }
    let signature = FileSignature(head: Array(head.prefix(FileSignature.headLength)))
    guard let format = signature.format else { throw signature.refusal ?? .notAPicture }
    let limit = byteLimit ?? format.byteLimit
    guard expectedLength <= limit else { throw ImportError.tooLarge(limit: limit) }
    try FileSystem.makeDirectory(directory)
    let path = directory.appending(FileSystem.uniqueName())
    var copy = HashedCopy(path: path, source: source, limit: limit)
    do {
      try copy.take(head: head, rest: rest, expectedLength: expectedLength, progress: progress)
      let sha256 = copy.hasher.finish()
      var staged = StagedFile(path: path, sha256: sha256, byteCount: copy.byteCount)
      if let twin = twins?.file(
        sha256: sha256, extensions: [format.fileExtension] + [fileExtension].compactMap { $0 })
      {
        try FileSystem.remove(path)
        staged.isTwin = try FileSystem.link(twin, to: path) == 0
      } else {
        try copy.finish()
      }
      return staged
    } catch {
      FileSystem.removeOrWarn(path)
      throw error
    }
  }
}
