import FoundationEssentials
import GalleryModel
import GalleryStore
import Imaging
import Localization
import Posix
import Texts

/// Prints galleries and pictures, for people or as JSON. Scripts rely on the JSON fields: add to
/// them, but never rename or remove one.
struct Listing {
  private enum Field: Encodable {
    case text(String?)
    case number(Int64?)

    func encode(to encoder: any Encoder) throws {
      var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
      switch self {
      case .text(let text): try container.encode(text)
      case .number(let number): try container.encode(number)
      }
    }
  }

  private let isJSON: Bool
  private let location: LibraryLocation
  private let thumbnails: ThumbnailCache

  init(_ context: CommandContext) {
    isJSON = context.arguments.has(.json)
    location = context.location
    thumbnails = context.thumbnails
  }

  func print(_ galleries: [Gallery]) throws {
    guard isJSON else { return print(rows: galleries.map { ["\($0.count)", $0.name] }) }
    try print(
      records: galleries.map {
        ["id": .number($0.id.rawValue), "name": .text($0.name), "count": .number(Int64($0.count))]
      })
  }

  @MainActor
  func print(_ pictures: [Picture], from library: LibraryQueue, namingGalleries: Bool = false)
    async throws
  {
    let galleryNames: [GalleryID: String] = try await library.run { try $0.galleryNames() }
    guard !isJSON else {
      return try print(records: pictures.map { record(of: $0, in: galleryNames[$0.gallery]) })
    }
    print(
      rows: pictures.map { picture in
        let detail: String? = picture.original.map {
          "\($0.facts.width)×\($0.facts.height) \($0.facts.format.name)"
        }
        return [
          "\(picture.id.rawValue)",
          "\(namingGalleries ? galleryNames[picture.gallery, default: ""] + ": " : "")\(picture.title)  (\(detail ?? picture.error.map { tr("failed: \($0)") } ?? tr("loading")))",
        ]
      })
  }

  private func record(of picture: Picture, in gallery: String?) -> [String: Field] {
    let original: Original? = picture.original
    let thumbnail: FilePath? = original.map { thumbnails.path(of: $0) }.flatMap {
      FileSystem.exists($0) ? $0 : nil
    }
    return [
      "gallery": .text(gallery), "id": .number(picture.id.rawValue), "title": .text(picture.title),
      "note": .text(picture.note), "state": .text(picture.state.rawValue),
      "error": .text(picture.error),
      "sha256": .text(original?.sha256), "format": .text(original?.facts.format.rawValue),
      "width": .number(original.map { Int64($0.facts.width) }),
      "height": .number(original.map { Int64($0.facts.height) }), "source": .text(picture.source),
      "page": .text(picture.page),
      "path": .text(original.map { location.path(of: $0).description }),
      "thumbnail": .text(thumbnail?.description),
    ]
  }

  private func print(records: [[String: Field]]) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let lines: [String] = try records.map {
      "  " + String(decoding: try encoder.encode($0), as: UTF8.self)
    }
    Console.print(lines.isEmpty ? "[]" : "[\n\(lines.joined(separator: ",\n"))\n]")
  }

  /// A number, aligned to the right, and a text.
  private func print(rows: [[String]]) {
    guard let width = rows.map(\.[0].count).max() else { return }
    let lines: [String] = rows.map {
      String(repeating: " ", count: width - $0[0].count) + $0[0] + "  "
        + $0[1].withoutControlCharacters
    }
    Console.print(lines.joined(separator: "\n"))
  }
}
