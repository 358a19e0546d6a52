import GLibBridge
import GalleryStore
import Hashing
import Localization
import Posix
import Scheduling

/// Where an export goes: first into a hidden work folder beside its destination, and then into place
/// by a rename. Every call blocks.
struct ExportTarget: Sendable {
  private static let workPrefix: String = ".salon-export-"

  /// The file or folder to write, inside the work folder.
  let temporary: FilePath
  /// Where the document portal allows no folder, this is `temporary` itself.
  private let work: FilePath

  /// A shared lock on the work folder, which tells it from one that a crash left. In the portal it is the open
  /// parent, without which a temporary file is dropped as soon as it is closed.
  private let lock: File
  private let path: FilePath
  private let isFolder: Bool
  private let replacing: Bool
  private let leftOut: [LeftOutPicture]

  /// Throws at once if the destination could not be written or may not be replaced.
  init(
    _ destination: FilePath, isFolder: Bool, replacing: Bool, leftOut: [LeftOutPicture],
    library: LibraryLocation, cancellation: Cancellation
  ) throws {
    path = try Self.resolvingLinks(in: destination)
    self.isFolder = isFolder
    self.replacing = replacing
    self.leftOut = leftOut
    // Print jobs go to the hand-outs, which may lie inside the library's folder.
    if try path.isInside(FileSystem.realPath(of: library.root)),
      destination.parent != library.handOuts
    {
      throw ExportError.insideLibrary(path: path)
    }
    try Self.removeAbandonedWork(in: path.parent)
    work = path.parent.appending(Self.workPrefix + FileSystem.uniqueName())
    let hasWorkFolder = try !DocumentPortal.lendsAlone(path)
    temporary = hasWorkFolder ? work.appending("export") : work
    if hasWorkFolder { try FileSystem.makeDirectories(work) }
    do {
      lock = try File(reading: temporary.parent)
      _ = try lock.lock(isExclusive: false)

      try checkDestination(comparingContents: false, cancellation: cancellation)
      if isFolder { try FileSystem.makeDirectories(temporary, permissions: .usual) }
    } catch {
      FileSystem.removeOrWarn(work)
      throw error
    }
  }

  func commit(cancellation: Cancellation) throws {
    try FileSystem.copyPermissions(of: path, to: temporary)
    try Self.syncAll(temporary)
    try checkDestination(comparingContents: true, cancellation: cancellation)
    if !isFolder || !FileSystem.exists(path) {
      try FileSystem.rename(temporary, to: path)
    } else if try !FileSystem.exchange(temporary, with: path) {
      let old = path.parent.appending(".salon-replaced-" + FileSystem.uniqueName())
      try FileSystem.rename(path, to: old)
      try FileSystem.rename(temporary, to: path)
      try FileSystem.remove(old)
    }
    try FileSystem.sync(path.parent)
  }

  /// Removes the work folder, which holds a failed export or the one that was replaced.
  func cleanUp() {
    FileSystem.removeOrWarn(work)
  }

  /// The last part of the path need not exist.
  private static func resolvingLinks(in path: FilePath) throws -> FilePath {
    if FileSystem.exists(path) { return try FileSystem.realPath(of: path) }
    let last = path.bytes.split(separator: UInt8(ascii: "/")).last ?? []
    let folder = try FileSystem.realPath(of: FilePath(bytes: path.bytes[..<last.startIndex]))
    return folder.appending(FilePath(bytes: last))
  }

  /// An empty work folder is spared, since a concurrent process may be about to lock it.
  private static func removeAbandonedWork(in folder: FilePath) throws {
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

  /// Even with consent, a folder is replaced only if it holds nothing but an earlier export. Contents
  /// take long to compare, so that is done once, at the last moment.
  private func checkDestination(comparingContents: Bool, cancellation: Cancellation) throws {
    guard FileSystem.exists(path) else { return }
    if isFolder {
      guard try FileSystem.isDirectory(path) else { throw ExportError.notAFolder(path: path) }
      // The export takes on its permissions, and could then be neither renamed nor removed.
      guard FileSystem.isWritable(path) else { throw ExportError.notWritable(path: path) }
      if try FileSystem.entries(of: path).isEmpty { return }
    } else {
      guard try !FileSystem.isDirectory(path) else { throw ExportError.isAFolder(path: path) }
      guard try FileSystem.isRegularFile(path) else { throw ExportError.notRegularFile(path: path) }
    }
    guard leftOut.isEmpty else {
      throw ExportError.wouldReplaceWithLess(path: path, leftOut: leftOut)
    }
    guard replacing else { throw ExportError.alreadyExists(path: path) }
    guard isFolder else { return }
    let isEarlierExport = try Checksums.cover(
      path, hash: comparingContents ? { try SHA256.hash(fileAt: $0) } : nil,
      cancellation: cancellation)
    guard isEarlierExport else { throw ExportError.holdsOtherFiles(path: path) }
  }

  private static func syncAll(_ path: FilePath) throws {
    if try FileSystem.isDirectory(path) { try FileSystem.entries(of: path).forEach(syncAll) }
    try FileSystem.sync(path)
  }
}
