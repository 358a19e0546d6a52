import GLibBridge
import Hashing
import Posix

/// One source on its way into a new file, hashed as it is read. Every call blocks.
struct HashedCopy {
  /// Small enough to stay in the processor's cache from the read to the write.
  private static let bufferLength: Int = 1 << 17

  let hasher: SHA256 = SHA256()
  private(set) var byteCount: Int = 0
  private let path: FilePath
  private let source: File?
  private let limit: Int
  /// Nil while all the bytes so far are `unwritten`.
  private var file: File?
  private var unwritten: [UInt8] = []

  /// `source` is shared by a reflink where possible.
  init(path: FilePath, source: File?, limit: Int) {
    self.path = path
    self.source = source
    self.limit = limit
  }

  /// If nothing follows the `head`, no file is made before `finish`.
  mutating func take(
    head: [UInt8], rest: ByteStream?, expectedLength: Int, progress: (Double) -> Void
  ) throws {
    let next = try rest?.read(upTo: 1) ?? []
    guard !next.isEmpty else {
      unwritten = head
      return try hash(head[...])
    }
    let file = try File(creating: path, isReadOnly: true)
    self.file = file
    // A clone is hashed in place of its source, so that the hash is of the bytes that are kept.
    let isClone = source.map(file.clone) ?? false
    if !isClone {
      let start = head + next
      try hash(start[...])
      try file.write(start)
    }
    var buffer = [UInt8](repeating: 0, count: Self.bufferLength)
    var reportedPercent = 0
    while let count = try isClone ? file.read(into: &buffer) : rest?.read(into: &buffer), count > 0
    {
      try hash(buffer[..<count])
      if !isClone { try file.write(buffer[..<count]) }
      let percent = expectedLength > 0 ? min(byteCount * 100 / expectedLength, 100) : 0
      if percent > reportedPercent { progress(Double(percent) / 100) }
      reportedPercent = percent
    }
  }

  /// Completes the file, and sends it on its way to the disk.
  func finish() throws {
    let file = try file ?? File(creating: path, isReadOnly: true)
    try file.write(unwritten)
    file.startWriting()
  }

  private mutating func hash(_ chunk: ArraySlice<UInt8>) throws {
    byteCount += chunk.count
    guard byteCount <= limit else { throw ImportError.tooLarge(limit: limit) }
    hasher.update(chunk)
  }
}
