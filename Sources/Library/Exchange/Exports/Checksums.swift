import Posix
import Scheduling

/// The hidden list of an exported folder's files, as `sha256sum` writes it. It tells an export that may
/// be replaced from one that its user has worked in. Modification times cannot tell that: photo
/// editors keep them, and copying changes them. Every call blocks.
struct Checksums: Sendable {
  private static let name: String = ".salon-checksums"
  private static let separator: String = "  "

  private let file: File

  init(creatingIn folder: FilePath) throws {
    file = try File(creating: folder.appending(Self.name), permissions: .usual)
  }

  /// `name` is a path within the folder, with no line break or backslash.
  func add(_ name: String, hash: String) throws {
    try file.write(Array((hash + Self.separator + name + "\n").utf8))
  }

  /// Whether `folder` has a list, and holds only what is on it. Files may be missing.
  /// Contents are compared if there is a way to `hash` them.
  static func cover(
    _ folder: FilePath, hash: ((FilePath) throws -> String)?, cancellation: Cancellation
  ) throws -> Bool {
    let list = folder.appending(name)
    guard try FileSystem.isRegularFile(list) else { return false }
    var hashes: [FilePath: String] = [:]
    for line in try FileSystem.contents(of: list).split(separator: UInt8(ascii: "\n")) {
      guard let gap = line.firstRange(of: separator.utf8) else { return false }
      hashes[folder.appending(FilePath(bytes: line[gap.upperBound...]))] = String(
        decoding: line[..<gap.lowerBound], as: UTF8.self)
    }
    var folders: Set<FilePath> = [folder]
    for file in hashes.keys {
      var parent = file.parent
      while folders.insert(parent).inserted { parent = parent.parent }
    }

    func isListed(_ path: FilePath) throws -> Bool {
      try cancellation.check()
      if try FileSystem.isDirectory(path) {
        return try folders.contains(path) && FileSystem.entries(of: path).allSatisfy(isListed)
      }
      guard let listed = hashes[path], try FileSystem.isRegularFile(path) else {
        return path == list
      }
      return try hash.map { try $0(path) == listed } ?? true
    }
    // Hashing may take minutes, during which the user can save into the folder.
    let before = try changeTimes(in: folder)
    return try FileSystem.entries(of: folder).allSatisfy(isListed)
      && changeTimes(in: folder) == before
  }

  private static func changeTimes(in folder: FilePath) throws -> [FilePath: Duration] {
    var times: [FilePath: Duration] = [:]
    for entry in try FileSystem.entries(of: folder) {
      times[entry] = try FileSystem.changeTime(of: entry)
      if try FileSystem.isDirectory(entry) { times.merge(try changeTimes(in: entry)) { $1 } }
    }
    return times
  }
}
