import GalleryModel
import GalleryStore
import Importing
import PixelGeometry
import Texts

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
    var stars: Int?
    var flag: String?
    var tags: [String]?
    var adjustments: Adjustment?
    var board: BoardEntry?
  }

  struct Adjustment: Codable {
    /// Degrees, clockwise.
    var rotate: Int?
    var flip: Bool?
    /// In pixels of the upright original, before it is turned and flipped.
    var crop: PixelArea?
  }

  /// An entry of version 1.
  private struct PlainEntry: Decodable {
    let file: String?
    let sha256: String?
    let title: String?
    let note: String?
    let source: String?
    let page: String?

    var entry: Entry {
      Entry(file: file, sha256: sha256, title: title, note: note, source: source, page: page)
    }
  }

  struct Section: Codable {
    var name: String
    /// The index of the picture that the heading stands in front of.
    var start: Int
    var folded: Bool?
    /// The place of its frame, which counts while it has no pictures.
    var board: BoardEntry?
  }

  /// The document's own gallery, or one inside it.
  struct Gallery: Codable {
    var name: String?
    var pictures: [Entry] = []
    var sections: [Section]?
    /// The index of a picture.
    var cover: Int?
    var query: String?
    var notes: [BoardEntry]?
    /// The index of an earlier one in `galleries`. Nil is the document's own.
    var parent: Int?
  }

  private enum CodingKeys: CodingKey {
    case format, version, name, pictures, sections, cover, galleries, notes
  }

  static let entryName: String = "gallery.json"

  /// Stands for the document's own gallery in the `in:` terms of its queries.
  static let ownPath: String = "."
  static let mostPictures: Int = 1_000_000
  static let mostBytes: Int = Limits.fileBytes

  private static let formatName: String = "salon-gallery"
  private static let majorVersion: Double = 1
  private static let versionWithMarks: Double = 1.1
  private static let versionWithAdjustments: Double = 1.2
  private static let versionWithBoards: Double = 1.3

  private(set) var own: Gallery
  private(set) var nested: [Gallery] = []
  /// Whether it is from before there were tags, when the `#words` in notes served as such.
  private(set) var predatesMarks: Bool = false

  init(own: Gallery, nested: [Gallery]) {
    self.own = own
    self.nested = nested
  }

  /// Stops at the first fault, so that a bad document costs little.
  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    guard try fields.decode(String.self, forKey: .format) == Self.formatName else {
      throw CollectionError.notADocument
    }
    let version = try fields.decode(LenientNumber.self, forKey: .version)
    guard version.value < Self.majorVersion + 1 else {
      throw CollectionError.newerDocument(version: version.description)
    }
    own = Gallery(name: try fields.decodeIfPresent(String.self, forKey: .name))
    // In an older version, fields with the additions' names are unknown ones, and may hold anything.
    predatesMarks = version.value < Self.versionWithMarks
    var list = try fields.nestedUnkeyedContainer(forKey: .pictures)
    try Self.requireRoom(for: list.count ?? 0)
    while !list.isAtEnd {
      own.pictures.append(
        try predatesMarks ? list.decode(PlainEntry.self).entry : list.decode(Entry.self))
      try own.pictures.last?.check(number: own.pictures.count)
    }
    guard !predatesMarks else { return }
    own.sections = try fields.decodeIfPresent([Section].self, forKey: .sections)
    own.cover = try fields.decodeIfPresent(Int.self, forKey: .cover)
    own.notes = try fields.decodeIfPresent([BoardEntry].self, forKey: .notes)
    nested = try fields.decodeIfPresent([Gallery].self, forKey: .galleries) ?? []
    try checkStructure()
  }

  /// The document's own gallery, and then those inside it.
  var galleries: [Gallery] { [own] + nested }

  /// Whether a picture without a file can be listed by its source. An invalid URL can, and fails
  /// again when it is imported. A local file cannot: a stranger's document must not read one.
  static func canStandAlone(source: String?) -> Bool {
    guard let source else { return false }
    return SourceReference(source)?.isFile != true
  }

  /// A document is written in the earliest version that can hold it.
  func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: CodingKeys.self)
    try fields.encode(Self.formatName, forKey: .format)
    try fields.encode(earliestVersion, forKey: .version)
    try fields.encode(own.name, forKey: .name)
    try fields.encode(own.pictures, forKey: .pictures)
    try fields.encodeIfPresent(own.sections, forKey: .sections)
    try fields.encodeIfPresent(own.cover, forKey: .cover)
    try fields.encodeIfPresent(own.notes, forKey: .notes)
    if !nested.isEmpty { try fields.encode(nested, forKey: .galleries) }
  }

  private var earliestVersion: Double {
    if galleries.contains(where: { !$0.boardEntries.isEmpty }) { return Self.versionWithBoards }
    if galleries.contains(where: { $0.pictures.contains { $0.adjustments != nil } }) {
      return Self.versionWithAdjustments
    }
    let hasAdditions =
      own.sections != nil || own.cover != nil || !nested.isEmpty
      || own.pictures.contains { !$0.marks.isEmpty || !NoteTags.all(in: $0.note ?? "").isEmpty }
    return hasAdditions ? Self.versionWithMarks : Self.majorVersion
  }

  private static func requireRoom(for count: Int) throws {
    guard count <= mostPictures else { throw CollectionError.tooManyItems(limit: mostPictures) }
  }

  private func checkStructure() throws {
    try Self.requireRoom(for: galleries.reduce(0) { $0 + $1.pictures.count })
    guard nested.count <= Limits.itemsInDrop else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    try own.check(at: [])
    var number = own.pictures.count
    for (index, gallery) in nested.enumerated() {
      let place: [CollectionError.Step] = [.key(name: "galleries"), .entry(number: index + 1)]
      if let parent = gallery.parent, !(0..<index).contains(parent) || nested[parent].query != nil {
        throw CollectionError.outOfRange(place: place + [.key(name: "parent")])
      }
      try gallery.check(at: place)
      for picture in gallery.pictures {
        number += 1
        try picture.check(number: number)
      }
    }
  }
}

extension Manifest.Entry {
  var marks: Marks { Marks(stars: stars ?? 0, flag: knownFlag ?? .unflagged, tags: tags ?? []) }

  private var knownFlag: Marks.Flag? {
    flag.flatMap { Marks.Flag(rawValue: $0.trimmed.lowercased()) }
  }

  /// `number` counts through the whole document, from 1.
  fileprivate func check(number: Int) throws {
    guard file != nil || Manifest.canStandAlone(source: source) else {
      throw CollectionError.noSource(picture: number)
    }
    let hasKnownFlag = flag == nil || knownFlag != nil
    guard Marks.starRange.contains(stars ?? 0), hasKnownFlag else {
      throw CollectionError.wrongMarks(picture: number)
    }
    guard adjustments?.isPossible != false else {
      throw CollectionError.wrongAdjustments(picture: number)
    }
    for tag in tags ?? [] { try TextLimit.tag.check(tag) }
  }
}

extension Manifest.Adjustment {
  init(_ adjustments: Adjustments) {
    let orientation = adjustments.orientation
    self.init(
      rotate: 90 * orientation.quarterTurns, flip: orientation.isMirrored, crop: adjustments.crop)
  }

  var value: Adjustments {
    Adjustments(
      orientation: Orientation(quarterTurns: (rotate ?? 0) / 90, isMirrored: flip ?? false),
      crop: crop)
  }

  /// The picture's size is not yet known, so a crop that reaches beyond it is cut when it is shown.
  fileprivate var isPossible: Bool {
    let largest = PixelArea(PixelSize(width: Limits.pixels, height: Limits.pixels))
    return (rotate ?? 0).isMultiple(of: 90) && crop.map(largest.contains) != false
  }
}

extension Manifest.Gallery {
  /// Each with the way to it.
  fileprivate var boardEntries: [(entry: BoardEntry, place: [CollectionError.Step])] {
    let lists: [(name: String, entries: [BoardEntry?])] = [
      ("pictures", pictures.map(\.board)), ("sections", (sections ?? []).map(\.board)),
      ("notes", notes ?? []),
    ]
    return lists.flatMap { name, entries in
      entries.enumerated().compactMap { index, entry in
        entry.map { ($0, [.key(name: name), .entry(number: index + 1)]) }
      }
    }
  }

  fileprivate func check(at place: [CollectionError.Step]) throws {
    if let wrong = boardEntries.first(where: { !$0.entry.placement.isPossible }) {
      throw CollectionError.outOfRange(place: place + wrong.place)
    }
    if let cover, !pictures.indices.contains(cover) {
      throw CollectionError.outOfRange(place: place + [.key(name: "cover")])
    }
    if query != nil, !pictures.isEmpty || sections?.isEmpty == false {
      throw CollectionError.outOfRange(place: place + [.key(name: "query")])
    }
    var earliest = 0
    for (index, section) in (sections ?? []).enumerated() {
      guard (earliest...pictures.count).contains(section.start) else {
        let steps: [CollectionError.Step] = [.key(name: "sections"), .entry(number: index + 1)]
        throw CollectionError.outOfRange(place: place + steps + [.key(name: "start")])
      }
      earliest = section.start
    }
  }
}
