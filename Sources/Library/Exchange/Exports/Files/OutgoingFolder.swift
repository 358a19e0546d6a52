import DecoderProtocol
import GalleryModel
import Hashing
import Posix

/// A folder that an export fills, with its list of checksums. Every call blocks.
struct OutgoingFolder: Sendable {
  /// A file that is written, and still to be listed.
  struct Entry {
    let name: String
    let hash: String
  }

  private let path: FilePath
  private let originals: OriginalSource
  private let checksums: Checksums

  init(at path: FilePath, originals: OriginalSource) throws {
    self.path = path
    self.originals = originals
    checksums = try Checksums(creatingIn: path)
  }

  /// Writes a file and its sidecar. `stem` is a path within the folder, without an extension. Several
  /// threads may write at once.
  func write(_ file: OutgoingFile, as stem: String) throws -> [Entry] {
    let name = "\(stem).\(file.fileExtension)"
    try FileSystem.makeDirectories(path.appending(name).parent, permissions: .usual)
    let sidecar = try file.sidecar.map { try write(Array($0.utf8), as: stem + ".xmp") }
    let entry =
      switch file.content {
      case .bytes(let bytes): try write(bytes, as: name)
      case .copy(let original, let patches): try copy(original, patches: patches, as: name)
      }
    return [entry, sidecar].compactMap { $0 }
  }

  func list(_ entries: [Entry]) throws {
    for entry in entries { try checksums.add(entry.name, hash: entry.hash) }
  }

  /// Starts a file that is written bit by bit, and then listed by `list(finished:)`.
  func create(_ name: String) throws -> File {
    try File(creating: path.appending(name), permissions: .usual)
  }

  func list(finished name: String) throws {
    try checksums.add(name, hash: SHA256.hash(fileAt: path.appending(name)))
  }

  private func write(_ bytes: [UInt8], as name: String) throws -> Entry {
    let file = try create(name)
    try file.write(bytes)
    file.startWriting()
    return Entry(name: name, hash: SHA256.hash(bytes))
  }

  private func copy(_ original: Original, patches: [Patch], as name: String) throws -> Entry {
    let copy = path.appending(name)
    try originals.copy(original, to: copy)
    guard !patches.isEmpty else { return Entry(name: name, hash: original.sha256) }
    let file = try File(updating: copy)
    for patch in patches {
      try file.seek(to: patch.offset)
      try file.write(patch.bytes)
    }
    return Entry(name: name, hash: try SHA256.hash(fileAt: copy))
  }
}
