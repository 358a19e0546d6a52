import GalleryModel
import GalleryStore
import Localization

enum SearchCommand: Command {
  static let name: String = "search"
  static let usage: String = "WORD..."
  static let summary: String = tr("Find pictures by title, note, #tag or address")
  static let flags: [Flag] = [.json]

  static func run(_ context: CommandContext) async throws -> Bool {
    let query: String = context.texts.joined(separator: " ")
    guard !query.allSatisfy(\.isWhitespace) else {
      throw UsageError(tr("“salon search” needs a word"))
    }
    let library: LibraryQueue = try await context.openLibrary()
    let found: [Picture] = try await library.run { try $0.pictures($0.search(query).map(\.id)) }
    try await Listing(context).print(found, from: library, namingGalleries: true)
    return true
  }
}
