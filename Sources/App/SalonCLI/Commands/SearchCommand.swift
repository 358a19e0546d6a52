import Localization
import Texts

enum SearchCommand: Command {
  static let name: String = "search"
  static let usage: String = "WORD..."
  static let summary: String = tr("Find plain words in titles, notes and addresses")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let query = arguments.texts.joined(separator: " ")
    guard !query.trimmed.isEmpty else { throw UsageError.wrongForm(Self.self) }
    try await library.open()
    let found = try await library.read { try $0.search(query).map(\.id) }
    try await Listing(arguments, in: library).print(found, namingGalleries: true)
    return true
  }
}
