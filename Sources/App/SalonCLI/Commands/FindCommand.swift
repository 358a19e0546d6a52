import GalleryModel
import GalleryStore
import Localization
import Messages
import Texts

enum FindCommand: Command {
  static let name: String = "find"
  static let usage: String = "[QUERY...] [--limit N]"
  static let summary: String = tr("Find pictures by words, tags, stars, dates and more")
  static let flags: [Flag] = [.limit, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let limit = try arguments.number(.limit, in: 0...Int.max) ?? .max
    let words = arguments.texts.map(\.trimmed)
    _ = try Query(argument: words.joined(separator: " "))
    try await library.open()
    let found = try await library.read { snapshot in
      let text = try words.map { try restoringQuotes(of: $0, in: snapshot) }.joined(separator: " ")
      return try snapshot.pictures.all(
        snapshot.requireResults(in: .results(Query(text))).prefix(limit))
    }
    try await Listing(arguments, in: library).print(found, namingGalleries: true)
    return true
  }

  /// A shell makes `tag:old town` of `tag:"old town"`. Such a word is one term if the library has
  /// that tag or gallery, and else it is several.
  private static func restoringQuotes(of word: String, in library: Snapshot) throws -> String {
    let tokens = QueryToken.all(in: word)
    guard var whole = tokens.first, tokens.count > 1, whole.source.hasSuffix(whole.value) else {
      return word
    }
    whole.value += word[whole.source.endIndex...]
    let isKnown =
      switch whole.field {
      case .tag: try library.tags.spelling(of: whole.value) != nil
      case .in: try !library.galleries.tree().queried(by: whole.value).isEmpty
      default: false
      }
    return isKnown ? whole.text : word
  }
}

extension Query {
  /// Throws a `UsageError` for a wrong term.
  init(argument: String) throws {
    self.init(argument)
    if let problem = problems.first { throw UsageError.wrongText(problem) }
  }
}
