import GalleryStore
import Importing
import SystemSupport

/// Where an export goes: first under a hidden name beside it, then by a rename. Every call blocks.
struct Destination: Sendable {
  let temporary: FilePath

  private let path: FilePath
  private let isFolder: Bool
  private let replacing: Bool

  init(_ given: FilePath, isFolder: Bool, replacing: Bool, library: LibraryLocation) throws {
    let trimmed: FilePath = FilePath(
      bytes: given.bytes[..<(given.bytes.lastIndex { $0 != UInt8(ascii: "/") }.map { $0 + 1 } ?? 1)]
    )
    let parent: FilePath = try FileSystem.realPath(of: trimmed.parent)
    path = parent.appending(
      FilePath(bytes: trimmed.bytes.split(separator: UInt8(ascii: "/")).last ?? []))
    temporary = parent.appending(".salon-export-" + FileSystem.uniqueName())
    self.isFolder = isFolder
    self.replacing = replacing
    guard
      !path.isInside(try FileSystem.realPath(of: library.root)) || path.isInside(library.handOuts)
    else {
      throw Refusal("\(path) lies inside the library")
    }
    try check()
    if isFolder { try FileSystem.makeDirectories(temporary) }
  }

  func commit() throws {
    try Self.sync(temporary)
    try check()
    guard isFolder, FileSystem.exists(path) else {
      return try FileSystem.rename(temporary, to: path)
    }
    let old: FilePath = path.parent.appending(".salon-replaced-" + FileSystem.uniqueName())
    try FileSystem.rename(path, to: old)
    try FileSystem.rename(temporary, to: path)
    try FileSystem.remove(old)
  }

  /// Consent to overwrite is not consent to wipe a folder of other things.
  private func check() throws {
    guard FileSystem.exists(path) else { return }
    guard try FileSystem.isDirectory(path) == isFolder else {
      throw Refusal("\(path) exists, and is \(isFolder ? "no" : "a") folder")
    }
    if isFolder, try FileSystem.entries(of: path).isEmpty { return }
    guard replacing else { throw Refusal("\(path) already exists; --force replaces it") }
    guard try !isFolder || Self.isEarlierExport(path) else {
      throw Refusal("\(path) holds files that Salon did not export; choose a new folder")
    }
  }

  private static func isEarlierExport(_ folder: FilePath) throws -> Bool {
    let names: Set<String> = Set(try FileSystem.entries(of: folder).map(\.name))
    let isNumbered: (String) -> Bool = { $0.prefix(3).count(where: \.isNumber) == 3 }
    guard names != ["index.html", WebPageWriter.pictures] else {
      return try FileSystem.entries(of: folder.appending(WebPageWriter.pictures)).map(\.name)
        .allSatisfy(isNumbered)
    }
    return try names.contains(FolderWriter.table)
      && names.subtracting([FolderWriter.table]).allSatisfy { name in
        try isNumbered(name) && !FileSystem.isDirectory(folder.appending(name))
      }
  }

  private static func sync(_ path: FilePath) throws {
    if try FileSystem.isDirectory(path) {
      for entry in try FileSystem.entries(of: path) { try sync(entry) }
    }
    try File(reading: path).sync()
  }
}
