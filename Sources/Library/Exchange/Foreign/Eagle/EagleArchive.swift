import ArchiveBridge
import GalleryModel
import Importing
import Posix
import SQLiteBridge
import Scheduling

/// A zipped Eagle library, or an `.eaglepack`. It is read through once, and its entries are listed in a
/// temporary database.
struct EagleArchive: EagleContainer {
  /// An archive in which no sign of Eagle comes this early is another kind.
  private static let mostEntriesExamined: Int = 500
  private static let mostBytesExamined: Int = 64 << 20

  private(set) var name: String
  /// Set if the archive cannot be read to its end.
  private(set) var damage: (any Error)?

  private let entries: Database
  /// The indexes by their folders. A library's `backup` folder may hold more of them.
  private var indexes: [[String]: [UInt8]] = [:]
  /// The folder that holds the library, once an item has shown it.
  private var root: [String]?
  private var room: Int

  init(_ path: FilePath, cancellation: Cancellation) throws {
    name = path.name
    room = Limits.expandedBytes(ofArchive: try File(reading: path).size())
    entries = try Database(temporaryFor: path)
    try entries.execute(
      script:
        "PRAGMA journal_mode = OFF; CREATE TABLE entries (item, name, start, text, fault); BEGIN")
    var start: Int? = 0
    while let offset = start { start = try read(path, from: offset, cancellation: cancellation) }
    try entries.execute(script: "CREATE INDEX entries_by_item ON entries (item, name)")
    if let folder = indexFolder?.last, folder.lowercased().hasSuffix(".library") { name = folder }
  }

  /// It reads only until an entry tells.
  static func isOne(_ path: FilePath) throws -> Bool {
    if path.name.lowercased().hasSuffix(".eaglepack") { return true }
    let zip = try ZipReader(streaming: path)
    var hasPackList = false
    var hasItem = false
    for _ in 0..<mostEntriesExamined {
      guard let entry = try zip.nextEntry(), zip.entryOffset < mostBytesExamined else { break }
      guard let (folders, file) = split(entry) else { continue }
      let isInItem = folders.last.flatMap(EagleNames.itemID) != nil
      let isInLibrary = folders.contains { $0.lowercased().hasSuffix(".library") }
      hasPackList = hasPackList || file == EagleNames.pack
      hasItem = hasItem || isInItem
      let isLibrary =
        file == EagleNames.metadata ? isInItem || isInLibrary : isInItem && isInLibrary
      if isLibrary || (hasItem && hasPackList) {

        return true
      }
    }
    return false
  }

  func index() throws -> [UInt8] {
    guard let text = indexFolder.flatMap({ indexes[$0] }) else {
      throw damage
        ?? ForeignError.noDescription(
          name: name.hasSuffix(".eaglepack") ? EagleNames.pack : EagleNames.metadata)
    }
    return text
  }

  func forEachItem(_ body: (EagleItemFolder) throws -> Void) throws {
    try entries.forEachRow("SELECT DISTINCT item FROM entries ORDER BY item") { item in
      var metadata: Result<[UInt8]?, any Error> = .success(nil)
      var files: [(name: String, file: Survey.Item.File)] = []
      let id = item.text("item")
      try entries.forEachRow(
        "SELECT name, start, text, fault FROM entries WHERE item = ? ORDER BY name", [id]
      ) {
        if let fault = $0.optionalText("fault") {
          metadata = .failure(CollectionError.damagedArchive(message: fault))
        } else if $0.text("name") == EagleNames.metadata {
          let tooLarge = CollectionError.entryTooLarge(
            name: EagleNames.metadata, limit: Limits.sidecarBytes)
          metadata = $0.optionalBytes("text").map { .success($0) } ?? .failure(tooLarge)
        } else {
          files.append(($0.text("name"), .zipEntry(offset: $0.int("start"))))
        }
      }
      try body(EagleItemFolder(id: id, metadata: metadata, files: files))
    }
  }

  private var indexFolder: [String]? { root ?? indexes.keys.min { $0.count < $1.count } }

  /// Nil for a folder, and for what macOS adds to an archive.
  private static func split(_ entry: String) -> (folders: [String], file: String)? {
    var parts = entry.split { $0 == "/" || $0 == "\\" }.filter { $0 != "." }.map(String.init)
    guard !entry.hasSuffix("/"), !entry.hasSuffix("\\"), !parts.contains("__MACOSX"),
      let file = parts.popLast()
    else { return nil }
    return (parts, file)
  }

  /// An entry whose length is not stated cannot be passed over if it is damaged. Returns where to go on then.
  private mutating func read(_ path: FilePath, from start: Int, cancellation: Cancellation) throws
    -> Int?
  {
    var offset = start
    do {
      let zip = try ZipReader(streaming: path, from: start)
      while let entry = try zip.nextEntry() {
        try cancellation.check()
        guard !zip.isEncrypted else { throw ZipError.encrypted }
        offset = zip.entryOffset
        try take(entry, from: zip)
      }
      return nil
    } catch let error as ArchiveError {
      let next = try ZipReader.offsetOfEntry(after: offset, in: path)
      if next == nil { damage = CollectionError.damagedArchive(message: error.message) }
      return next
    }
  }

  private mutating func take(_ entry: String, from zip: ZipReader) throws {
    guard let (folders, file) = Self.split(entry) else { return }
    guard let id = folders.last.flatMap(EagleNames.itemID) else {
      guard [EagleNames.metadata, EagleNames.pack].contains(file), folders.last != "backup" else {
        return
      }
      guard let text = try read(zip, limit: EagleNames.indexLimit) else {
        throw CollectionError.entryTooLarge(name: file, limit: EagleNames.indexLimit)
      }
      if file == EagleNames.pack || indexes[folders] == nil { indexes[folders] = text }
      return
    }
    let outer = folders.dropLast()
    let library = Array(outer.last == EagleNames.items ? outer.dropLast() : outer)
    guard library == root ?? library else { throw ForeignError.severalLibraries }
    root = library
    let offset = zip.entryOffset
    var text: [UInt8]?
    var fault: String?
    do {
      if file == EagleNames.metadata { text = try read(zip, limit: Limits.sidecarBytes) }
    } catch let error as ArchiveError {
      fault = error.message
    }
    try entries.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", id, file, offset, text, fault)
  }

  private mutating func read(_ zip: ZipReader, limit: Int) throws -> [UInt8]? {
    let text = try zip.contents(upTo: limit)
    room -= text?.count ?? limit
    guard room >= 0 else { throw ZipError.expandsTooMuch }
    return text
  }
}
