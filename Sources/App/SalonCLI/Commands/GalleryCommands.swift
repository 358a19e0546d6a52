import GalleryModel
import GalleryStore
import Localization

enum NewCommand: Command {
  static let name: String = "new"
  static let usage: String = "GALLERY"
  static let summary: String = tr("Make an empty gallery")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    return try await CommandEditor(arguments: arguments, library: library).editGallery {
      guard try $0.galleries.id(named: name) == nil else { throw LibraryError.nameTaken(name) }
      return try $0.apply(.createGallery(name: name, before: nil)).gallery
    }
  }
}

enum RenameCommand: Command {
  static let name: String = "rename"
  static let usage: String = "GALLERY NAME"
  static let summary: String = tr("Rename a gallery")
  static let flags: [Flag] = [.json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let names = try arguments.names(2, for: Self.self)
    return try await CommandEditor(arguments: arguments, library: library).editGallery {
      let id = try $0.requireGallery(named: names[0])
      try $0.apply(.renameGallery(id, names[1]))
      return id
    }
  }
}

enum SortCommand: Command {
  static let name: String = "sort"
  static let usage: String = "GALLERY --by name|taken|added|colour [--reverse]"
  static let summary: String = tr("Sort a gallery once")
  static let flags: [Flag] = [.by, .reverse, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    guard let order: PictureOrder = try arguments.choice(.by) else {
      throw UsageError.wrongForm(Self.self)
    }
    let orders = arguments.has(.reverse) ? [order, .reverse] : [order]
    return try await CommandEditor(arguments: arguments, library: library).editPictures {
      transaction in
      let gallery = try transaction.requireGallery(named: name)
      try transaction.apply(.sequence(orders.map { .sort(nil, in: gallery, by: $0) }))
      return try transaction.pictures.tiles(in: gallery).map(\.id)
    }
  }
}
