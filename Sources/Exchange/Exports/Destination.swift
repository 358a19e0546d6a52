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
    let last: ArraySlice<UInt8> = given.bytes.split(separator: UInt8(ascii: "/")).last ?? []
    let isAlias: Bool = ["", ".", ".."].contains { $0.utf8.elementsEqual(last) }
    path =
      try isAlias
      ? FileSystem.realPath(of: given)
      : FileSystem.realPath(of: FilePath(bytes: given.bytes[..<last.startIndex])).appending(
        FilePath(bytes: last))
    let parent: FilePath = path.parent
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

  /// Every file must be one that the export's own table or page names.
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
    return try FileSystem.entries(of: files).allSatisfy { file in
      try file == index
        || (file.name.first?.isNumber == true && named.contains(Array(file.name.utf8)[...])
          && !FileSystem.isDirectory(file))
    }
  }

  private static func sync(_ path: FilePath) throws {
    if try FileSystem.isDirectory(path) {
      for entry in try FileSystem.entries(of: path) { try sync(entry) }
    }
    try File(reading: path).sync()
  }
}
