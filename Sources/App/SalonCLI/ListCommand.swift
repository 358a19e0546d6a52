import GalleryModel
import GalleryStore
import Localization
import Messages
import Posix

enum ListCommand: Command {
  static let name: String = "list"
  static let usage: String = "[GALLERY | --trash]"
  static let summary: String = tr("List the galleries, or the pictures in their order")
  static let flags: [Flag] = [.json, .trash]

  static func run(_ context: CommandContext) async throws -> Bool {
    let wantsTrash: Bool = context.arguments.has(.trash)
    guard context.words.count <= (wantsTrash ? 0 : 1) else {
      throw UsageError(tr("“salon list” takes one gallery or --trash"))
    }
    let listing = Listing(context)
    let name: String? = context.texts.first
    // Completion runs this on folders that are half typed.
    if name == nil, try !context.location.holdsLibrary() {
      try listing.print([])
      return true
    }
    let library: LibraryQueue = try await context.openLibrary()
    guard name != nil || wantsTrash else {
      try listing.print(await library.run { try $0.galleries() })
      return true
    }
    let pictures: [Picture] = try await library.run { library in
      try name.map { try library.pictures(in: library.requireGallery(named: $0)) }
        ?? library.pictures(library.trashedTiles().map(\.id))
    }
    try await listing.print(pictures, from: library, namingGalleries: wantsTrash)
    if wantsTrash, !context.arguments.has(.json) {
      for gallery in try await library.run({ try $0.trashedGalleries() }) {
        Console.print(tr("The gallery “\(gallery.name)”, with \(pictureCount(gallery.count))"))
      }
    }
    return true
  }
}
