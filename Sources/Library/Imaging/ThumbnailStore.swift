import Localization
import Posix

/// The files of a `ThumbnailCache`, and the limit on their total size. Every call blocks.
///
/// A counter file holds a running total for all processes, so the directory is listed only when
/// that total passes the limit. Removals are not subtracted: a total that is too high merely
/// brings the next listing forward, and the listing corrects it.
struct ThumbnailStore: Sendable {
  /// The share of the limit that a trim leaves.
  private static let trimmedShare: Double = 0.7
  /// Reads are recorded this coarsely, so that scrolling seldom writes to the disk.
  private static let usePrecision: Duration = .seconds(3600)
  /// Thumbnails are grouped in subdirectories by this many digits of their hashes.
  private static let prefixLength: Int = 2

  let directory: FilePath
  /// An ancestor of `directory` that must never be created.
  let ancestor: FilePath?
  let byteLimit: Int

  private var total: SharedCounter { SharedCounter(at: directory.appending("total-bytes")) }

  /// `variant` tells the thumbnails of one original apart, and ends in the extension.
  func path(sha256: String, variant: String) -> FilePath {
    directory.appending("\(sha256.prefix(Self.prefixLength))/\(sha256)-\(variant)")
  }

  func read(_ path: FilePath) throws -> [UInt8] {
    let bytes = try FileSystem.contents(of: path)
    do {
      try FileUsage(of: path)?.renew(precision: Self.usePrecision)
    } catch {
      Console.warn(explain(error))
    }
    return bytes
  }

  /// Writes a thumbnail atomically, and returns whether `trim` is due.
  func write(_ bytes: [UInt8], to path: FilePath) throws -> Bool {
    if let ancestor {
      guard FileSystem.exists(ancestor) else { return false }
      try FileSystem.makeDirectories(path.parent, inside: ancestor)
    } else {
      try FileSystem.makeDirectories(path.parent)
    }
    // `FileSystem.replaceContents` would recreate an ancestor that vanished just now.
    let temporary = path.parent.appending(".\(FileSystem.uniqueName())")
    do {
      try File(creating: temporary).write(bytes)
      try FileSystem.rename(temporary, to: path)
    } catch {
      FileSystem.removeOrWarn(temporary)
      throw error
    }
    return try total.update { trusted($0) + bytes.count } > byteLimit
  }

  /// Measures the store and, if it is over the limit, removes the least recently used files.
  /// Does nothing while a concurrent thread or process is trimming.
  func trim() throws {
    let lock = try File(reading: directory)
    defer { withExtendedLifetime(lock) {} }
    guard try lock.lock(isExclusive: true) else { return }
    let totalBefore = try total.update(trusted)
    guard totalBefore > byteLimit else { return }

    let files = try allFiles().compactMap(FileUsage.init(of:))
    var byteCount = files.reduce(0) { $0 + $1.byteCount }
    if byteCount > byteLimit {
      let goal = Int(Double(byteLimit) * Self.trimmedShare)
      for file in files.sorted(by: { $0.lastUse < $1.lastUse }) where byteCount > goal {
        try FileSystem.remove(file.path)
        byteCount -= file.byteCount
      }
    }
    try total.update { totalNow in
      let writtenMeanwhile = max(trusted(totalNow) - totalBefore, 0)
      return byteCount + writtenMeanwhile
    }
  }

  func removeFiles(ofHashes hashes: [String]) throws {
    for (prefix, group) in Dictionary(grouping: hashes, by: { $0.prefix(Self.prefixLength) }) {
      let removed = Set(group)
      for file in try FileSystem.entries(of: directory.appending(String(prefix)))
      where removed.contains(String(file.name.prefix { $0 != "-" })) {
        try FileSystem.remove(file)
      }
    }
  }

  private func subdirectories() throws -> [FilePath] {
    try FileSystem.entries(of: directory).filter {
      try $0.name.count == Self.prefixLength && FileSystem.isDirectory($0)
    }
  }

  /// A total that is missing or absurd counts as a full store, so that the next write measures it.
  private func trusted(_ total: Int?) -> Int {
    guard let total, (0...Int.max / 2).contains(total) else { return min(byteLimit, Int.max / 2) }
    return total
  }

  /// The thumbnails, and the temporary files that killed processes left.
  private func allFiles() throws -> [FilePath] {
    try subdirectories().flatMap { subdirectory in
      let prefix = subdirectory.name
      return try FileSystem.entries(of: subdirectory).filter {
        $0.name.hasPrefix(prefix) || $0.hasUniqueName
      }
    }
  }
}
