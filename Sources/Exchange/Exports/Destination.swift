import GalleryStore
import Glibc
import Importing
import SystemSupport

/// Where an export goes: first into a hidden folder beside it, then by a rename. Every call blocks.
struct Destination: Sendable {
  private static let workPrefix: String = ".salon-export-"

  let temporary: FilePath

  /// Tells this export's folder from one that a crash left.
  private let lock: File

  private let path: FilePath
  private let isFolder: Bool
  private let replacing: Bool

  init(_ given: FilePath, isFolder: Bool, replacing: Bool, library: LibraryLocation) throws {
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
      throw Refusal(tr("\(path) lies inside the library"))
    }
    try Self.removeAbandoned(in: path.parent)
    try FileSystem.makeDirectories(work)
    do {
      lock = try File(reading: work)
      _ = try lock.lock(isExclusive: false)
      try check()
      if isFolder { try FileSystem.makeDirectories(temporary, readers: .usual) }
    } catch {
      FileSystem.discard(work)
      throw error
    }
  }

  func commit() throws {
    try FileSystem.copyPermissions(of: path, to: temporary)
    // Past, so that any later write gives another time, and even, which is all that FAT keeps.
    try Self.seal(temporary, at: (time(nil) - 2) & ~1)
    try check()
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
    FileSystem.discard(temporary.parent)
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
        Console.warn(tr("an unfinished export was not removed: \(error)"))
      }
    }
  }

  /// Consent to overwrite is not consent to wipe a folder of other things.
  private func check() throws {
    guard FileSystem.exists(path) else { return }
    guard try FileSystem.isDirectory(path) == isFolder else {
      throw Refusal(
        isFolder ? tr("\(path) exists, and is no folder") : tr("\(path) exists, and is a folder"))
    }
    guard try isFolder || FileSystem.isRegularFile(path) else {
      throw Refusal("\(path): " + tr("it is not an ordinary file"))
    }
    if isFolder, try FileSystem.entries(of: path).isEmpty { return }
    guard replacing else { throw Refusal(tr("\(path) already exists; --force replaces it")) }
    guard try !isFolder || Self.isEarlierExport(path) else {
      throw Refusal(
        tr(
          "\(path) holds files that Salon did not export, or that have changed since; choose a new folder"
        ))
    }
  }

  /// Every file must be one that the export's own table or page names, and still have the time at
  /// which they were all sealed.
  private static func isEarlierExport(_ folder: FilePath) throws -> Bool {
    let names: Set<String> = Set(try FileSystem.entries(of: folder).map(\.name))
    let isPage: Bool = names == [WebPageWriter.page, WebPageWriter.pictures]
    let index: FilePath = folder.appending(isPage ? WebPageWriter.page : FolderWriter.table)
    let files: FilePath = isPage ? folder.appending(WebPageWriter.pictures) : folder
    guard try FileSystem.isRegularFile(index), try FileSystem.isDirectory(files) else {
      return false
    }
    let text: [UInt8] = try FileSystem.contents(of: index)
    guard text.prefix(400).contains((isPage ? WebPageWriter.mark : FolderWriter.heading).utf8)
    else { return false }
    let named: Set<ArraySlice<UInt8>> = Set(
      text.split { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "/") })
    let sealed: Duration? = try FileSystem.version(of: index)?.modified
    let pictures: [FilePath] = try FileSystem.entries(of: files).filter { $0 != index }
    return try !pictures.isEmpty
      && pictures.allSatisfy { file in
        try file.name.first?.isNumber == true && named.contains(Array(file.name.utf8)[...])
          && !FileSystem.isDirectory(file) && FileSystem.version(of: file)?.modified == sealed
      }
  }

  /// Gives every file the same time, and syncs it.
  private static func seal(_ path: FilePath, at seconds: Int) throws {
    if try FileSystem.isDirectory(path) {
      for entry in try FileSystem.entries(of: path) { try seal(entry, at: seconds) }
    }
    try FileSystem.setModified(path, to: seconds)
    try FileSystem.sync(path)
  }
}
