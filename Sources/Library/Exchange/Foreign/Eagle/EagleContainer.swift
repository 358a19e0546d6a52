import GalleryModel
import Importing
import Posix
import Texts

/// The files of an Eagle library or pack, in a folder or an archive. Every call blocks.
protocol EagleContainer {
  /// The name of the library's own folder or file, with its extension.
  var name: String { get }
  /// The text of `metadata.json` or `pack.json`.
  func index() throws -> [UInt8]
  func forEachItem(_ body: (EagleItemFolder) throws -> Void) throws
  /// Why some of its items may be missing.
  var damage: (any Error)? { get }
}

/// The names in an Eagle library. None that the library's texts give is ever used as a path.
enum EagleNames {
  static let metadata: String = "metadata.json"
  static let pack: String = "pack.json"
  static let items: String = "images"
  /// The most bytes of an index.
  static let indexLimit: Int = 128 << 20

  /// Nil unless it is the name of an item's folder.
  static func itemID(ofFolder name: String) -> String? {
    name.hasSuffix(".info") && !name.hasPrefix(".") ? String(name.dropLast(".info".count)) : nil
  }

  static func galleryName(for name: String) -> String {
    [".zip", ".eaglepack", ".library"].reduce(name) { name, ending in
      name.lowercased().hasSuffix(ending) ? String(name.dropLast(ending.count)) : name
    }
  }
}

/// One `<ID>.info` folder.
struct EagleItemFolder {
  let id: String
  /// The text of its `metadata.json`, or nil if it has none.
  let metadata: Result<[UInt8]?, any Error>
  /// Its other files.
  let files: [(name: String, file: Survey.Item.File)]

  /// The file on disk may be spelled unlike the item's name, and a thumbnail is never the picture.
  func original(named name: String, ending: String) -> (name: String, file: Survey.Item.File)? {
    if let exact = files.first(where: { $0.name == "\(name).\(ending)" }) { return exact }
    let mark = "_thumbnail"
    let thumbnailEnding = (name.hasSuffix(mark) ? mark + mark : mark) + ".png"
    let candidates = files.filter {
      !$0.name.hasPrefix(".") && !$0.name.hasSuffix(thumbnailEnding)
        && !["desktop.ini", "thumbs.db", "icon", "icon\r"].contains($0.name.lowercased())
    }
    return candidates.first { Titles.fileExtension(of: $0.name) == ending.lowercased() }
      ?? candidates.first { Titles.hasPictureExtension($0.name) } ?? candidates.first
  }
}

/// An Eagle library, or an unpacked pack, in a folder.
struct EagleFolder: EagleContainer {
  private let root: FilePath

  init(_ root: FilePath) throws {
    self.root = try FileSystem.realPath(of: root)
  }

  /// An `images` folder is common elsewhere too, so it takes a further sign.
  static func isOne(_ folder: FilePath) throws -> Bool {
    let has: (String) -> Bool = { FileSystem.exists(folder.appending($0)) }
    if has(EagleNames.pack) {
      return try FileSystem.entries(of: folder).contains {
        EagleNames.itemID(ofFolder: $0.name) != nil
      }
    }
    guard has(EagleNames.items) else { return false }
    return try folder.name.lowercased().hasSuffix(".library")
      || hasItems(in: folder.appending(EagleNames.items))
  }

  var name: String { root.name }
  var damage: (any Error)? { nil }

  func index() throws -> [UInt8] {
    let name = isPack ? EagleNames.pack : EagleNames.metadata
    guard let text = try Self.text(at: root.appending(name), limit: EagleNames.indexLimit) else {
      throw ForeignError.noDescription(name: name)
    }
    return text
  }

  func forEachItem(_ body: (EagleItemFolder) throws -> Void) throws {
    try FileSystem.forEachEntry(of: isPack ? root : root.appending(EagleNames.items)) { folder in
      guard let id = EagleNames.itemID(ofFolder: folder.name) else { return }
      var files: [FilePath] = []
      let metadata = Result {
        files = try FileSystem.entries(of: folder).filter { $0.name != EagleNames.metadata }
        return try Self.text(at: folder.appending(EagleNames.metadata), limit: Limits.sidecarBytes)
      }
      let sorted = files.sorted { $0.name < $1.name }
      try body(
        EagleItemFolder(id: id, metadata: metadata, files: sorted.map { ($0.name, .uri($0.uri)) }))
    }
  }

  private var isPack: Bool { FileSystem.exists(root.appending(EagleNames.pack)) }

  private static func hasItems(in folder: FilePath) throws -> Bool {
    var hasOne = false
    try FileSystem.forEachEntry(of: folder) {
      hasOne =
        hasOne
        || (EagleNames.itemID(ofFolder: $0.name) != nil
          && FileSystem.exists($0.appending(EagleNames.metadata)))
    }
    return hasOne
  }

  /// Nil if there is no such file.
  private static func text(at path: FilePath, limit: Int) throws -> [UInt8]? {
    guard try FileSystem.isRegularFile(path) else { return nil }
    guard try File(reading: path).size() <= limit else {
      throw CollectionError.entryTooLarge(name: path.name, limit: limit)
    }
    return try FileSystem.contents(of: path)
  }
}
