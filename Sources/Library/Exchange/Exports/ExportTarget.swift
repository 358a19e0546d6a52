import GalleryStore
import Hashing
import Localization
import Posix
import Scheduling

/// Where an export goes: first into a hidden folder beside it, then by a rename. Every call blocks.
struct ExportTarget: Sendable {
  private static let workPrefix: String = ".salon-export-"

  let temporary: FilePath

  /// Tells this export's folder from one that a crash left.
  private let lock: File

  private let path: FilePath
  private let isFolder: Bool
  private let replacing: Bool

  init(
    _ given: FilePath, isFolder: Bool, replacing: Bool, library: LibraryLocation,
    cancellation: Cancellation
  ) throws {
    let last: ArraySlice<UInt8> = given.bytes.split(separator: UInt8(ascii: "/")).last ?? []
    path =
      try FileSystem.exists(given)
      ? FileSystem.realPath(of: given)
      : FileSystem.realPath(of: FilePath(bytes: given.bytes[..<last.startIndex])).appending(
        FilePath(bytes: last))
    let work: FilePath = path.parent.appending(Self.workPrefix + FileSystem.uniqueName())
    temporary = work.appending("export")
    self.isFolder = isFolder
    self.replacing = replacing
    guard
      try !path.isInside(FileSystem.realPath(of: library.root)) || given.parent == library.handOuts
    else {
      throw ExportError.insideLibrary(path: path)
    }
    try Self.removeAbandoned(in: path.parent)
    try FileSystem.makeDirectories(work)
    do {
      lock = try File(reading: work)
      _ = try lock.lock(isExclusive: false)
      try check(comparingContents: false, cancellation: cancellation)
      if isFolder { try FileSystem.makeDirectories(temporary, permissions: .usual) }
    } catch {
      FileSystem.removeOrWarn(work)
      throw error
    }
  }

  func commit(cancellation: Cancellation) throws {
    try FileSystem.copyPermissions(of: path, to: temporary)
    try Self.syncAll(temporary)
    try check(comparingContents: true, cancellation: cancellation)
    if !isFolder || !FileSystem.exists(path) {
      try FileSystem.rename(temporary, to: path)
    } else if try !FileSystem.exchange(temporary, with: path) {
      let old: FilePath = path.parent.appending(".salon-replaced-" + FileSystem.uniqueName())
      try FileSystem.rename(path, to: old)
      try FileSystem.rename(temporary, to: path)
      try FileSystem.remove(old)
    }
    try FileSystem.sync(path.parent)
  }

  /// Takes away the hidden folder, with a failed export or the one that was replaced.
  func cleanUp() {
    FileSystem.removeOrWarn(temporary.parent)
  }

  /// An empty one may be a rival's that is not locked yet.
  private static func removeAbandoned(in folder: FilePath) throws {
    for work in try FileSystem.entries(of: folder)
    where work.name.hasPrefix(workPrefix) && FileSystem.isWritable(work) {
      do {
        if try !FileSystem.entries(of: work).isEmpty,
          try File(reading: work).lock(isExclusive: true)
        {
          try FileSystem.remove(work)
        }
      } catch {
        Console.warn(tr("An unfinished export was not removed."), because: error)
      }
    }
  }

  /// Consent to overwrite is not consent to wipe a folder of other things. Contents take long to
  /// compare, so that is done once, at the last moment.
  private func check(comparingContents: Bool, cancellation: Cancellation) throws {
    guard FileSystem.exists(path) else { return }
    guard try FileSystem.isDirectory(path) == isFolder else {
      throw isFolder ? ExportError.notAFolder(path: path) : .isAFolder(path: path)
    }
    guard try isFolder || FileSystem.isRegularFile(path) else {
      throw ExportError.notRegularFile(path: path)
    }
    // Its permissions would pass to a hidden folder that could then be neither renamed nor removed.
    guard !isFolder || FileSystem.isWritable(path) else {
      throw ExportError.notWritable(path: path)
    }
    if isFolder, try FileSystem.entries(of: path).isEmpty { return }
    guard replacing else { throw ExportError.alreadyExists(path: path) }
    guard
      try !isFolder
        || Checksums.cover(
          path, hash: comparingContents ? { try SHA256.hash(fileAt: $0) } : nil,
          cancellation: cancellation)
    else {
      throw ExportError.holdsOtherFiles(path: path)
    }
  }

  private static func syncAll(_ path: FilePath) throws {
    if try FileSystem.isDirectory(path) { try FileSystem.entries(of: path).forEach(syncAll) }
    try FileSystem.sync(path)
  }
}
