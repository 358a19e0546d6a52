import GalleryModel
import GalleryStore
import Localization

enum NewCommand: Command {
  static let name: String = "new"
  static let usage: String = "GALLERY [--in PARENT] [--query QUERY | --copy-of GALLERY]"
  static let summary: String = tr("Make an empty gallery, a smart one, or a duplicate")
  static let flags: [Flag] = [.in, .query, .copyOf, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    try arguments.requireAtMostOne(of: .query, .copyOf)
    let query = try arguments.text(.query).map(Query.init(argument:))
    return try await CommandEditor(arguments: arguments, library: library).editGallery {
      transaction in
      let place = GalleryPlace(in: try arguments.text(.in).map(transaction.requireGallery))
      guard try transaction.galleries.child(named: name, of: place.parent) == nil else {
        throw LibraryError.nameTaken(name)
      }
      if let model = try arguments.text(.copyOf).map(transaction.requireGallery) {
        return try transaction.apply(.duplicateGallery(model, name: name, at: place)).gallery
      }
      if let problem = try query.flatMap({ try transaction.problems(in: $0).first }) {
        throw problem
      }
      return try transaction.apply(
        .createGallery(name: name, at: place, query: arguments.text(.query))
      ).gallery
    }
  }
}

enum GalleryCommand: Command {
  static let name: String = "gallery"
  static let usage: String =
    "GALLERY [--in PARENT | --top | --above GALLERY] [--query QUERY] [--cover-picture ID]"
  static let summary: String = tr("Move a gallery, or change its query or its cover")
  static let flags: [Flag] = changes + [.json]

  private static let changes: [Flag] = [.in, .top, .above, .query, .coverPicture]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    guard changes.contains(where: arguments.has) else { throw UsageError.wrongForm(Self.self) }
    try arguments.requireAtMostOne(of: .in, .top, .above)
    _ = try arguments.text(.query).map(Query.init(argument:))
    let cover = try arguments.text(.coverPicture).flatMap {
      $0.lowercased() == "none" ? nil : try PictureID(argument: $0)
    }
    return try await CommandEditor(arguments: arguments, library: library).editGallery {
      transaction in
      let id = try transaction.requireGallery(named: name)
      if let query = arguments.text(.query) {
        guard try transaction.galleries[id]?.isSmart == true else {
          throw CommandError.notSmart(name)
        }
        if let problem = try transaction.problems(in: Query(query)).first { throw problem }
        try transaction.apply(.setQuery(id, query))
      }
      if let cover {
        let picture = try transaction.requirePicture(cover, lifecycle: .live)
        guard picture.gallery == id else { throw CommandError.pictureNotIn(gallery: name, cover) }
        guard picture.state == .ready else { throw CommandError.notLoaded(cover) }
      }
      if arguments.has(.coverPicture) { try transaction.apply(.setCover(id, cover)) }
      if let place = try place(from: arguments, in: transaction) {
        try transaction.apply(.moveGallery(id, to: place))
      }
      return id
    }
  }

  private static func place(from arguments: Arguments, in library: Snapshot) throws -> GalleryPlace?
  {
    if let parent = try arguments.text(.in).map(library.requireGallery) {
      return GalleryPlace(in: parent)
    }
    if let next = try arguments.text(.above).map(library.requireGallery) {
      return GalleryPlace(in: try library.galleries[next]?.parent, before: next)
    }
    return arguments.has(.top) ? .end : nil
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
