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

  /// Removes the staged file. The call blocks.
  func remove() {
    FileSystem.removeOrWarn(path)
  }
}

/// Copies sources into the library's staging directory, hashing them on the way. Every call blocks,
/// and one that throws leaves no file.
struct Staging: Sendable {
  /// Small enough to stay in the processor's cache from the read to the write.
  private static let bufferLength: Int = 1 << 17

  let directory: FilePath
  /// Tests give one limit for all formats.
  let byteLimit: Int?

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
    let head = try stream.read(upTo: FileSignature.headLength)

    // A descriptor only allows a reflink and cache advice, so the copy can do without one.
    let local = FileURI.path(of: uri).flatMap { try? File(reading: $0) }
    let staged = try stage(
      head: head, rest: stream, expectedLength: entry.byteCount, cloning: local, progress: progress)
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
    progress: (Double) -> Void
  ) throws -> StagedFile {
    guard !head.isEmpty else { throw DecodeError.empty }
    let signature = FileSignature(head: Array(head.prefix(FileSignature.headLength)))
    guard let format = signature.format else { throw signature.refusal ?? .notAPicture }
    let limit = byteLimit ?? format.byteLimit
    guard expectedLength <= limit else { throw ImportError.tooLarge(limit: limit) }
    try FileSystem.makeDirectory(directory)
    let path = directory.appending(FileSystem.uniqueName())
    let file = try File(creating: path, isReadOnly: true)
    let isClone = source.map(file.clone) ?? false
    let hasher = SHA256()
    var byteCount = 0
    var reportedPercent = 0

    func take(_ chunk: ArraySlice<UInt8>) throws {
      byteCount += chunk.count
      guard byteCount <= limit else { throw ImportError.tooLarge(limit: limit) }
      hasher.update(chunk)
      if !isClone { try file.write(chunk) }
      let percent = expectedLength > 0 ? min(byteCount * 100 / expectedLength, 100) : 0
      if percent > reportedPercent { progress(Double(percent) / 100) }
      reportedPercent = percent
    }

    do {
      // A clone is hashed in place of its source, so that the hash is of the bytes that are kept.
      if !isClone { try take(head[...]) }
      var buffer = [UInt8](repeating: 0, count: Self.bufferLength)
      while let count = try isClone ? file.read(into: &buffer) : rest?.read(into: &buffer),
        count > 0
      {
        try take(buffer[..<count])
      }
    } catch {
      FileSystem.removeOrWarn(path)
      throw error
    }
    file.startWriting()
    return StagedFile(path: path, sha256: hasher.finish(), byteCount: byteCount)
  }
}
