import DecoderProtocol
import Hashing
import Posix
import Scheduling

/// A hashed copy in the staging directory. It is removed with the last reference, unless it is kept.
final class StagedFile: @unchecked Sendable {
  let path: FilePath
  let file: File
  fileprivate(set) var sha256: String = ""
  fileprivate(set) var byteCount: Int = 0
  /// Set by its one owner, as the last thing done with it.
  var isKept: Bool = false

  fileprivate init(in directory: FilePath) throws {
    try FileSystem.makeDirectories(directory)
    path = directory.appending(FileSystem.uniqueName())
    file = try File(creating: path, isReadOnly: true)
  }

  deinit {
    if !isKept { FileSystem.removeOrWarn(path) }
  }
}

/// Copies sources into the library's staging directory, hashing them on the way. Every call blocks.
struct Staging: Sendable {
  private static let chunkLength: Int = 1 << 17

  let directory: FilePath
  let byteLimit: Int

  func stage(_ bytes: [UInt8]) throws -> StagedFile {
    try stage(head: bytes, expectedLength: bytes.count, progress: { _ in }, next: { _ in 0 })
  }

  func stage(fileAt uri: String, cancellation: Cancellation, progress: (Double) -> Void) throws
    -> StagedFile
  {
    let location = Location(uri: uri, cancellation: cancellation)
    let entry: Location.Entry = try location.entry()
    guard entry.kind == .file else { throw SourceFileError.notRegular }
    guard entry.byteCount <= byteLimit else { throw overLimit }
    let stream: ByteStream = try location.open()

    let version: String? = try stream.fileVersion()
    // Only for the shortcuts: the stream alone decides whether the file can be read.
    var local: File?
    if let path = FileURI.path(of: uri),
      case .success(let file) = Result(catching: { try File(reading: path) })
    {
      local = file
    }
    let head: [UInt8] = try stream.read(upTo: FileSignature.headLength)
    // Some RAW files cannot be told from TIFF but by their names.
    if FileSignature(head: head) == .picture(.tiff),
      Titles.rawExtensions.contains(Titles.fileExtension(of: entry.name))
    {
      throw DecodeError.cameraRaw
    }
    let staged: StagedFile = try stage(
      head: head, expectedLength: entry.byteCount, source: local,
      progress: progress, next: stream.read(into:))
    guard try stream.fileVersion() == version else { throw FileChanged() }
    try local?.leaveCache()
    return staged
  }

  func stage(head: [UInt8], rest: ByteStream, expectedLength: Int?, progress: (Double) -> Void)
    throws -> StagedFile
  {
    try stage(
      head: head, expectedLength: expectedLength, progress: progress, next: rest.read(into:))
  }

  var overLimit: ImportError { .tooLarge(limit: byteLimit) }

  /// What is no picture is refused by its first bytes, before any of it is written. A `source` on the
  /// same file system is shared by a reflink where there are any, and then only hashed.
  private func stage(
    head: [UInt8], expectedLength: Int?, source: File? = nil, progress: (Double) -> Void,
    next: (UnsafeMutableRawBufferPointer) throws -> Int
  ) throws -> StagedFile {
    guard !head.isEmpty else { throw DecodeError.empty }
    if let refusal = FileSignature(head: Array(head.prefix(FileSignature.headLength))).refusal {
      throw refusal
    }
    let staged = try StagedFile(in: directory)
    let hasher = SHA256()
    let isCloned: Bool = source.map(staged.file.clone) ?? false
    var reported = 0
    func take(_ chunk: UnsafeRawBufferPointer) throws {
      staged.byteCount += chunk.count
      guard staged.byteCount <= byteLimit else { throw overLimit }
      hasher.update(chunk)
      if !isCloned { try staged.file.write(chunk) }
      guard let expectedLength, expectedLength > 0 else { return }
      let percent: Int = min(staged.byteCount * 100 / expectedLength, 100)
      if percent > reported { progress(Double(percent) / 100) }
      reported = percent
    }
    // A clone is read itself, so that the hash is of the very bytes that are kept.
    if !isCloned { try head.withUnsafeBytes(take) }
    // One small buffer stays in the processor's cache from the read to the write.
    try withUnsafeTemporaryAllocation(byteCount: Self.chunkLength, alignment: 64) { buffer in
      while case let count = try isCloned ? staged.file.read(into: buffer) : next(buffer), count > 0
      { try take(UnsafeRawBufferPointer(rebasing: buffer[..<count])) }
    }
    staged.file.startWriting()
    staged.sha256 = hasher.finish()
    return staged
  }
}
