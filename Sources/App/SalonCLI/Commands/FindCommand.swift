import Analysis
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Posix
import Texts

enum FindCommand: Command {
  static let name: String = "find"
  static let usage: String = "[QUERY...] [--like ID|FILE] [--duplicates] [--limit N]"
  static let summary: String = tr(
    "Find pictures by words, subject, colour, likeness, tags and more")
  static let flags: [Flag] = [.like, .duplicates, .limit, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    try arguments.requireAtMostOne(of: .like, .duplicates)
    let limit = try arguments.number(.limit, in: 0...Int.max) ?? .max
    let words = arguments.texts.map(\.trimmed)
    _ = try Query(argument: words.joined(separator: " "))
    let plan = try arguments.bytes(.like).flatMap {
      id(in: $0) == nil ? try Sources.plan(for: $0) : nil
    }
    try await library.open()
    let text = try await library.read { snapshot in
      try words.map { try restoringQuotes(of: $0, in: snapshot) }.joined(separator: " ")
    }
    let query = Query(
      text, like: try await example(id: arguments.bytes(.like).flatMap(id), plan: plan, in: library)
    )
    let listsDuplicates = arguments.has(.duplicates)
    let options = FindOptions(includesWeak: arguments.has(.limit) && !listsDuplicates)
    let (list, found) = try await library.read { snapshot in
      let list =
        try listsDuplicates
        ? snapshot.find(query, in: .duplicates)
        : snapshot.find(in: .results(query), options: options)
      return (list, Array(try list.requireAnswer().prefix(limit)))
    }

    try await library.warnOfBacklog(for: query, listsDuplicates: listsDuplicates)
    try await Listing(arguments, in: library).print(
      found, namingGalleries: true, groupedAs: listsDuplicates ? list : nil)
    return true
  }

  /// A file whose name is a number is written as `./12`.
  private static func id(in word: [UInt8]) -> PictureID? {
    Int64(String(decoding: word, as: UTF8.self).trimmed).map(PictureID.init)
  }

  @MainActor
  private static func example(id: PictureID?, plan: ImportPlan?, in library: CommandLibrary)
    async throws -> Example?
  {
    if let id {
      let picture = try await library.read { try $0.requirePicture(id, lifecycle: nil) }
      guard let image = picture.image else { throw CommandError.notLoaded(id) }
      return try await library.analysis.sample(of: image).example
    }
    guard let plan else { return nil }
    return try await interruptible {
      try await library.analysis.sample(of: plan, loadedBy: library.importer).example
    }
  }

  /// A shell makes `tag:old town` of `tag:"old town"`. Such a word is one term if the library has
  /// that tag or gallery, or if it is a subject without further terms, and else it is several.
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
      case .shows: !tokens.dropFirst().contains { $0.field != nil || $0.isNegated }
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
