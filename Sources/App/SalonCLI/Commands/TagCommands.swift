import GalleryModel
import GalleryStore
import Localization

enum TagsCommand: Command {
  static let name: String = "tags"
  static let usage: String = "[--json]"
  static let summary: String = tr("List the tags, with their counts")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    _ = try arguments.names(0, for: Self.self)
    // Shell completion runs this on half-typed folders, where it must make no library.
    var tags: [Tag] = []
    if try library.location.holdsLibrary() {
      try await library.open()
      tags = try await library.read { try $0.tags.inUse() }
    }
    Listing(arguments, in: library).print(tags)
    return true
  }
}

enum RetagCommand: Command {
  static let name: String = "retag"
  static let usage: String = "TAG NAME"
  static let summary: String = tr("Rename a tag, or merge it into another")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let names = try arguments.names(2, for: Self.self)
    return try await CommandEditor(arguments: arguments, library: library).editTag {
      try $0.apply(.renameTag($0.requireTag(named: names[0]), to: names[1]))
      return try $0.tags.spelling(of: names[1])
    }
  }
}

enum UntagCommand: Command {
  static let name: String = "untag"
  static let usage: String = "TAG"
  static let summary: String = tr("Take a tag off every picture")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    return try await CommandEditor(arguments: arguments, library: library).editTag {
      try $0.apply(.deleteTag($0.requireTag(named: name)))
      return nil
    }
  }
}
