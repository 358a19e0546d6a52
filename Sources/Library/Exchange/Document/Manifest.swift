import GalleryModel
import Importing

/// The `gallery.json` of a `.salon` document, as docs/formats.md specifies it. The writer and the
/// reader share its rules and limits, so that whatever Salon writes, it reads.
struct Manifest: Codable {
  struct Entry: Codable {
    var file: String?
    var sha256: String?
    var title: String?
    var note: String?
    var source: String?
    var page: String?
  }

  static let entryName: String = "gallery.json"
  static let mostPictures: Int = 1_000_000
  static let mostBytes: Int = Limits.fileBytes

  private static let formatName: String = "salon-gallery"
  private static let majorVersion: Double = 1

  private var format: String = formatName
  private var version: LenientNumber = LenientNumber(majorVersion)
  let name: String?
  private(set) var pictures: [Entry] = []

  init(name: String, pictures: [Entry]) {
    self.name = name
    self.pictures = pictures
  }

  /// Stops at the first fault, so that a bad document costs little.
  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    guard try fields.decode(String.self, forKey: .format) == Self.formatName else {
      throw CollectionError.notADocument
    }
    version = try fields.decode(LenientNumber.self, forKey: .version)
    guard version.value < Self.majorVersion + 1 else {
      throw CollectionError.newerDocument(version: version.description)
    }
    name = try fields.decodeIfPresent(String.self, forKey: .name)
    var list = try fields.nestedUnkeyedContainer(forKey: .pictures)
    guard (list.count ?? 0) <= Self.mostPictures else {
      throw CollectionError.tooManyItems(limit: Self.mostPictures)
    }
    while !list.isAtEnd {
      let entry = try list.decode(Entry.self)
      guard entry.file != nil || Self.canStandAlone(source: entry.source) else {
        throw CollectionError.noSource(picture: pictures.count + 1)
      }
      pictures.append(entry)
    }
  }

  /// Whether a picture without a file can be listed by its source. An invalid URL can, and fails
  /// again when it is imported. A local file cannot: a stranger's document must not read one.
  static func canStandAlone(source: String?) -> Bool {
    guard let source else { return false }
    return SourceReference(source)?.isFile != true
  }
}
