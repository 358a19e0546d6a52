import Exchange
import GalleryModel
import GalleryStore
import Localization
import Scheduling

enum BlankCommand: Command {
  static let name: String = "blank"
  static let usage: String = "GALLERY [--before ID]"
  static let summary: String = tr("Put in a blank page")
  static let flags: [Flag] = [.before, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    let anchor = try arguments.text(.before).map(PictureID.init(argument:))
    try await library.open()
    let (gallery, neighbour) = try await library.read { snapshot in
      let gallery = try snapshot.requireGallery(named: name)
      guard let anchor else {
        let last = try snapshot.pictures.tiles(in: gallery).last
        return (gallery, try last.flatMap { try snapshot.pictures[$0.id] })
      }
      let next = try snapshot.requirePicture(anchor, lifecycle: .live)
      guard next.gallery == gallery else { throw CommandError.pictureNotIn(gallery: name, anchor) }
      return (gallery, next)
    }
    let plan = try await BlockingQueue.files.run { [spool = library.importer.spool] _ in
      try BlankPage.plan(beside: neighbour?.image, in: spool)
    }
    let pending = try await library.writer.run {
      let added = try $0.apply(.add([plan.arrival()], to: Destination(gallery, before: anchor)))
      return try $0.imports.pending(among: added.pictures)
    }
    let report = try await ImportReport.fill(pending, in: library)
    if arguments.has(.json) {
      try await Listing(arguments, in: library).print(
        pending.map(\.id))
    }
    return !report.hasFailures
  }
}
