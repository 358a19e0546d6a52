import GalleryModel
import GalleryStore
import Localization
import Posix

enum MoveCommand: Command {
  static let name: String = "move"
  static let usage: String = "ID... [--to GALLERY] [--before ID | --section SECTION] [--copy]"
  static let summary: String = tr("Move or copy pictures, by default to the end")
  static let flags: [Flag] = [.to, .before, .section, .copy, .allowDuplicates, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    try arguments.requireAtMostOne(of: .before, .section)
    let anchor = try arguments.text(.before).map(PictureID.init(argument:))
    let editor = CommandEditor(arguments: arguments, library: library)
    return try await editor.editNamedPictures(for: Self.self, lifecycle: .live) {
      transaction, pictures in
      let gallery = try gallery(
        for: pictures, named: arguments.text(.to), before: anchor, in: transaction)
      var destination = Destination(gallery, before: anchor)
      if let name = arguments.text(.section) {
        let section = try transaction.requireSection(named: name, in: gallery)
        destination = Destination(
          gallery, at: try transaction.sections.section(after: section).map { .heading($0.id) })
      }
      let ids = pictures.map(\.id)
      guard arguments.has(.copy) else {
        try transaction.apply(.move(ids, to: destination))
        return ids
      }
      // A copy within its own gallery can only be meant as a duplicate.
      let allowsDuplicates =
        arguments.has(.allowDuplicates) || pictures.allSatisfy { $0.gallery == gallery }
      let copies = try transaction.apply(
        .copy(ids, to: destination, allowsDuplicates: allowsDuplicates)
      ).pictures
      if copies.count < ids.count {
        Console.warn(
          tr(
            ids.count - copies.count,
            "{n} not copied: not loaded, or already there (--allow-duplicates)."))
      }
      return copies
    }
  }

  /// The gallery that is named, or else the anchor's, or else the one that the pictures are in.
  private static func gallery(
    for pictures: [Picture], named name: String?, before anchor: PictureID?, in library: Snapshot
  )
    throws -> GalleryID
  {
    let neighbour = try anchor.map { try library.requirePicture($0, lifecycle: .live) }
    if let name {
      let gallery = try library.requireGallery(named: name)
      if let neighbour, neighbour.gallery != gallery {
        throw CommandError.pictureNotIn(gallery: name, neighbour.id)
      }
      return gallery
    }
    let homes = Set((neighbour.map { [$0] } ?? pictures).map(\.gallery))
    guard homes.count == 1, let home = homes.first else { throw CommandError.severalGalleries }
    return home
  }
}
