import FoundationEssentials
import GalleryModel
import Localization
import Posix
import Texts

/// Prints galleries and pictures, for people or as JSON. Scripts rely on the JSON fields: add to
/// them, but never rename or remove one.
@MainActor
struct Listing {
  private enum Field: Encodable {
    case text(String?)
    case number(Int64?)

    func encode(to encoder: any Encoder) throws {
      var container = encoder.singleValueContainer()
      switch self {
      case .text(let text): try container.encode(text)
      case .number(let number): try container.encode(number)
      }
    }
  }

  private let isJSON: Bool
  private let library: CommandLibrary

  init(_ arguments: Arguments, in library: CommandLibrary) {
    isJSON = arguments.has(.json)
    self.library = library
  }

  func print(_ galleries: [Gallery]) throws {
    guard isJSON else { return print(rows: galleries.map { ("\($0.count)", $0.name) }) }
    try print(
      records: galleries.map {
        ["id": .number($0.id.rawValue), "name": .text($0.name), "count": .number(Int64($0.count))]
      })
  }

  func print(_ pictures: [Picture], namingGalleries: Bool = false) async throws {
    let galleries = try await library.read { try $0.galleries.all() }
    let names = Dictionary(uniqueKeysWithValues: galleries.map { ($0.id, $0.name) })
    guard !isJSON else {
      return try print(records: pictures.map { record(of: $0, in: names[$0.gallery]) })
    }
    print(
      rows: pictures.map { picture in
        let prefix = namingGalleries ? names[picture.gallery, default: ""] + ": " : ""
        return (
          "\(picture.id.rawValue)", "\(prefix)\(picture.title)  (\(Self.detail(of: picture)))"
        )
      })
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

  private func record(of picture: Picture, in gallery: String?) -> [String: Field] {
    let original = picture.original
    let thumbnail = original.map { library.thumbnails.path(of: $0) }.flatMap {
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
    ]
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
