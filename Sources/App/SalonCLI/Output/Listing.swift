import FoundationEssentials
import GalleryModel
import Localization
import PixelGeometry
import Posix
import Scheduling
import Texts

/// Prints galleries, sections, tags and pictures, for people or as JSON. Scripts rely on the JSON
/// fields: add to them, but never rename or remove one.
@MainActor
struct Listing {
  private enum Field: Encodable {
    case text(String?)
    case number(Int64?)
    case seconds(Double?)
    case texts([String])
    case truth(Bool)
    case object([String: Field]?)

    func encode(to encoder: any Encoder) throws {
      var container = encoder.singleValueContainer()
      switch self {
      case .text(let text): try container.encode(text)
      case .number(let number): try container.encode(number)
      case .seconds(let seconds): try container.encode(seconds)
      case .texts(let texts): try container.encode(texts)
      case .truth(let truth): try container.encode(truth)
      case .object(let fields): try container.encode(fields)
      }
    }
  }

  private let isJSON: Bool
  private let library: CommandLibrary

  init(_ arguments: Arguments, in library: CommandLibrary) {
    isJSON = arguments.has(.json)
    self.library = library
  }

  func printNothing() throws {
    if isJSON { try print(records: []) }
  }

  /// A smart gallery's count is that of its results.
  func print(_ galleries: [Gallery]) async throws {
    let rows = try await library.read { snapshot in
      let tree = GalleryTree(try snapshot.galleries.all())
      return try galleries.map { gallery in
        let count =
          gallery.isSmart ? try snapshot.find(in: .gallery(gallery.id)).tiles.count : gallery.count
        return (gallery: gallery, path: tree.path(of: gallery.id), count: count)
      }
    }
    guard isJSON else { return print(rows: rows.map { ("\($0.count)", $0.path) }) }
    try print(
      records: rows.map { gallery, path, count in
        [
          "id": .number(gallery.id.rawValue), "name": .text(gallery.name),
          "count": .number(Int64(count)),
          "parent": .number(gallery.parent?.rawValue), "path": .text(path),
          "query": .text(gallery.query),
          "cover": .number(gallery.cover?.rawValue),
        ]
      })
  }

  func print(_ sections: [Section]) async throws {
    let counts = try await library.read { try sections.map($0.sections.pictureCount) }
    guard isJSON else { return print(rows: zip(counts, sections).map { ("\($0)", $1.name) }) }
    try print(
      records: zip(counts, sections).map {
        ["name": .text($1.name), "count": .number(Int64($0)), "folded": .truth($1.isFolded)]
      })
  }

  func print(_ tags: [Tag]) throws {
    guard isJSON else { return print(rows: tags.map { ("\($0.count)", $0.name) }) }
    try print(records: tags.map { ["name": .text($0.name), "count": .number(Int64($0.count))] })
  }

  /// `duplicates` is the list of groups that the pictures come from.
  func print(
    _ pictures: [Picture], namingGalleries: Bool = false, groupedAs duplicates: TileList? = nil
  ) async throws {
    let groups = duplicates.map(Self.memberships) ?? [:]
    let tree = GalleryTree(try await library.read { try $0.galleries.all() })
    let sections = try await library.read { snapshot in
      try pictures.map { try snapshot.sections.section(of: $0.id)?.name }
    }
    guard !isJSON else {
      try await prepareThumbnails(of: pictures)
      return try print(
        records: zip(pictures, sections).map { picture, section in
          var record = record(of: picture, in: tree[picture.gallery]?.name, section: section)
          record["group"] = groups[picture.id].map { .number(Int64($0.group)) }
          record["match"] = groups[picture.id].map { .text($0.isSame ? "same" : "probable") }
          return record
        })
    }
    print(
      rows: zip(pictures, sections).map { picture, section in
        let gallery = namingGalleries ? tree.path(of: picture.gallery) + ": " : ""
        let group = groups[picture.id].map {
          $0.isSame ? tr("[group \($0.group), same]") : tr("[group \($0.group), probable]")
        }
        let parts =
          [group, gallery + picture.title, "(\(Self.detail(of: picture)))"].compactMap { $0 }
          + Self.labels(of: picture.marks, section: section)
        return ("\(picture.id.rawValue)", parts.joined(separator: "  "))
      })
  }

  /// Groups are counted from 1.
  private static func memberships(in list: TileList) -> [PictureID: (group: Int, isSame: Bool)] {
    var memberships: [PictureID: (group: Int, isSame: Bool)] = [:]
    for number in list.headings.indices {
      for tile in list.tiles[list.range(ofHeading: number)] {
        memberships[tile.id] = (number + 1, !list.probableCopies.contains(tile.id))
      }
    }
    return memberships
  }

  private static func labels(of marks: Marks, section: String?) -> [String] {
    let stars = marks.stars > 0 ? String(repeating: "★", count: marks.stars) : nil
    let flag = marks.flag == .unflagged ? nil : marks.flag.rawValue
    return [section.map { "[\($0)]" }, stars, flag].compactMap { $0 } + marks.tags.map { "#" + $0 }
  }

  private static func detail(of picture: Picture) -> String {
    switch picture.content {
    case .ready(let original):
      "\(original.facts.width)×\(original.facts.height) \(original.facts.format.name)"
    case .failed: tr("failed: \(error(of: picture) ?? "")")
    case .loading: tr("loading")
    }
  }

  /// A message that library format 1 stored is given as it was.
  private static func error(of picture: Picture) -> String? {
    if case .message(let text) = picture.failure { text } else { picture.failureExplanation }
  }

  private func record(of picture: Picture, in gallery: String?, section: String?) -> [String: Field]
  {
    let original = picture.original
    let thumbnail = picture.image.map { library.thumbnails.path(of: $0) }.flatMap {
      FileSystem.exists($0) ? $0 : nil
    }
    return [
      "id": .number(picture.id.rawValue),
      "gallery": .text(gallery),
      "title": .text(picture.title),
      "note": .text(picture.note),
      "state": .text(picture.state.rawValue),
      "error": .text(Self.error(of: picture)),
      "sha256": .text(original?.sha256),
      "format": .text(original?.facts.format.rawValue),
      "width": .number(original.map { Int64($0.facts.width) }),
      "height": .number(original.map { Int64($0.facts.height) }),
      "source": .text(picture.source),
      "page": .text(picture.page),
      "path": .text(original.map { library.location.path(of: $0).description }),
      "thumbnail": .text(thumbnail?.description),
      "tags": .texts(picture.marks.tags),
      "stars": .number(Int64(picture.marks.stars)),
      "flag": .text(picture.marks.flag == .unflagged ? nil : picture.marks.flag.rawValue),
      "section": .text(section),
      "kind": .text(original?.facts.kind.rawValue),
      "taken": .text(original?.facts.takenAt),
      "duration": .seconds(original?.facts.milliseconds.map { Double($0) / 1000 }),
      "pages": .number(original.map { Int64($0.facts.pageCount) }),
      "adjustments": .object(picture.image.flatMap(Self.adjustments)),
    ]
  }

  /// In the terms of `salon edit`'s flags.
  private static func adjustments(of image: AdjustedImage) -> [String: Field]? {
    guard image.isAdjusted else { return nil }
    let orientation = image.adjustments.orientation
    let crop = image.adjustments.turnedCrop(of: image.original.facts.size).map {
      ["x": $0.x, "y": $0.y, "width": $0.width, "height": $0.height].mapValues {
        Field.number(Int64($0))
      }
    }
    return [
      "rotate": .number(Int64(90 * orientation.quarterTurns)),
      "flip": .truth(orientation.isMirrored), "crop": .object(crop),
    ]
  }

  /// The window turns thumbnails as it draws them, so those of adjusted pictures may not exist yet.
  private func prepareThumbnails(of pictures: [Picture]) async throws {
    let (thumbnails, location) = (library.thumbnails, library.location)
    _ = try await pictures.compactMap(\.image).filter(\.isAdjusted).mapConcurrently { image in
      do {
        try await thumbnails.prepare(adjusted: image, in: location.path(of: image.original))
      } catch {
        Console.warn(tr("A thumbnail was not made."), because: error)
      }
    }
  }

  private func print(records: [[String: Field]]) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let lines = try records.map {
      "  " + Self.escapingForTerminals(String(decoding: try encoder.encode($0), as: UTF8.self))
    }
    Console.print(lines.isEmpty ? "[]" : "[\n\(lines.joined(separator: ",\n"))\n]")
  }

  /// Each row is a number, which is aligned to the right, and a text.
  private func print(rows: [(number: String, text: String)]) {
    guard let width = rows.map(\.number.count).max() else { return }
    let lines = rows.map { number, text in
      String(repeating: " ", count: width - number.count) + number + "  "
        + text.withoutControlCharacters
    }
    Console.print(lines.joined(separator: "\n"))
  }

  /// JSON allows C1 controls and overrides of direction as they are, and a terminal would obey them.
  private nonisolated static func escapingForTerminals(_ json: String) -> String {
    guard json.utf8.contains(where: { $0 >= 0x7F }) else { return json }
    return json.unicodeScalars.map { scalar in
      guard scalar.isUnsafeInALine else { return String(scalar) }
      return scalar.utf16.map { "\\u" + String(0x10000 + Int($0), radix: 16).dropFirst() }.joined()
    }.joined()
  }
}
