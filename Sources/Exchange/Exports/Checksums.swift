import SystemSupport

/// The hidden list of an exported folder's files, as `sha256sum` writes it. It tells an export that may
/// be replaced from one that its user has worked in. Times cannot: photo editors keep them, and
/// copying changes them. Every call blocks.
struct Checksums: Sendable {
  private static let name: String = ".salon-checksums"
  private static let separator: String = "  "

  private let file: File

  init(creatingIn folder: FilePath) throws {
    file = try File(creating: folder.appending(Self.name), readers: .usual)
  }

  /// `name` is a path within the folder, with no line break or backslash.
  func add(_ name: String, hash: String) throws {
    try file.write(Array((hash + Self.separator + name + "\n").utf8))
  }

  /// Whether `folder` has a list, and holds nothing that is not on it. Files may be missing.
  static func cover(_ folder: FilePath, comparingContents: Bool, cancellation: Cancellation) throws
    -> Bool
  {
    let list: FilePath = folder.appending(name)
    guard try FileSystem.isRegularFile(list) else { return false }
    var hashes: [FilePath: String] = [:]
    for line in try FileSystem.contents(of: list).split(separator: UInt8(ascii: "\n")) {
      guard let gap = line.firstRange(of: separator.utf8) else { return false }
      hashes[folder.appending(FilePath(bytes: line[gap.upperBound...]))] = String(
        decoding: line[..<gap.lowerBound], as: UTF8.self)
    }
    let folders: Set<FilePath> = Set(hashes.keys.map(\.parent))

    func isListed(_ path: FilePath) throws -> Bool {
      try cancellation.check()
      if try FileSystem.isDirectory(path) {
        return try folders.contains(path) && FileSystem.entries(of: path).allSatisfy(isListed)
      }
      guard let hash = hashes[path], try FileSystem.isRegularFile(path) else { return path == list }
      return try !comparingContents || SHA256.hash(fileAt: path) == hash
    }
    return try FileSystem.entries(of: folder).allSatisfy(isListed)
  }
}
