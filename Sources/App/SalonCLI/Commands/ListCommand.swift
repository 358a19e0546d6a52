import GalleryModel
import Localization
import Messages
import Posix

enum ListCommand: Command {
  static let name: String = "list"
  static let usage: String = "[GALLERY | --trash]"
  static let summary: String = tr("List the galleries, or the pictures in their order")
  static let flags: [Flag] = [.json, .trash]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.count <= (arguments.has(.trash) ? 0 : 1) else {
      throw UsageError.wrongForm(Self.self)
    }
    let listing = Listing(arguments, in: library)
    let name = arguments.texts.first
    // Shell completion runs this on half-typed folders, where it must make no library.
    if name == nil, try !library.location.holdsLibrary() {
      listing.printNothing()
      return true
    }
    try await library.open()
    if let name {
      try await library.warnOfBacklog(inGalleryNamed: name)
      try await listing.print(
        library.read { try $0.requirePictures(in: $0.requireGallery(named: name)) })
    } else if arguments.has(.trash) {
      let pictures = try await library.read {
        try $0.pictures.trashedTiles().map(\.id)
      }
      try await listing.print(pictures, namingGalleries: true)
      if !arguments.has(.json) { try await printTrashedGalleries(of: library) }
    } else {
      try await listing.print(library.read { try $0.galleries.live() })
    }
    return true
  }

  @MainActor
  private static func printTrashedGalleries(of library: CommandLibrary) async throws {
    let (trashed, all) = try await library.read {
      (try $0.galleries.trashed(), try $0.galleries.all())
    }
    let inside = Dictionary(grouping: all, by: \.trashedWith)
    for gallery in trashed {
      let count = inside[gallery.id, default: []].reduce(gallery.count) { $0 + $1.count }
      Console.print(tr("The gallery “\(gallery.displayName)”, with \(pictureCount(count))"))
    }
  }
}
