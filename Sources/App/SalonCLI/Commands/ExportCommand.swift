import Boards
import Exchange
import GalleryModel
import GalleryStore
import Localization
import Messages
import Posix
import Texts

enum ExportCommand: Command {
  static let name: String = "export"
  static let usage: String = "GALLERY DEST [ID...]"
  static let summary: String = tr("Write a gallery, or some of its pictures, out in order")
  static let flags: [Flag] = ExportArguments.flags

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.count >= 2, !arguments.words[1].isEmpty else {
      throw UsageError.wrongForm(Self.self)
    }
    let name = arguments.texts[0]
    let path = try Arguments.path(arguments.words[1])
    let options = try ExportArguments(arguments, name: path.name)
    let format = options.settings.format
    let chosen = Set(try arguments.texts.dropFirst(2).map(PictureID.init(argument:)))
    guard chosen.isEmpty || !arguments.has(.nested) else { throw UsageError.nestedWithIDs }
    let nested = chosen.isEmpty && (format == .salon || arguments.has(.nested))
    try await library.open()
    try await library.warnOfBacklog(inGalleryNamed: name)
    let contents = try await library.read {
      [isOfBoard = arguments.has(.board), hasNotes = options.settings.keepsNotes] snapshot in
      let id = try snapshot.requireGallery(named: name)
      let own = try Self.pictures(chosen, in: id, named: name, in: snapshot)
      var contents = try ExportContents(
        own, named: snapshot.galleries[id]?.name ?? name, in: id, nested: nested, for: format,
        from: snapshot)
      if isOfBoard {
        contents.board = try Self.board(
          of: id, showing: chosen, hasNotes: hasNotes && chosen.isEmpty, in: snapshot)
      }
      return contents
    }
    let order = ExportOrder(contents, settings: options.settings, front: options.front)
    let pictures = contents.pictures
    let replacesCurrentFolder =
      try FileSystem.exists(path) && FileSystem.realPath(of: path) == FileSystem.currentDirectory()

    let exporter = Exporter(location: library.location, decoders: library.thumbnails.decoders)
    let report: ExportReport
    do {
      report = try await interruptible {
        try await exporter.export(
          order, to: path,
          replacing: arguments.has(.force),
          progress: ProgressLine.show)
      }
    } catch {
      for picture in (error as? ExportError)?.leftOut ?? [] { Console.warn(explain(picture)) }
      throw CommandError.nothingExported(cause: error)
    }

    for picture in report.leftOut { Console.warn(explain(picture)) }
    for picture in pictures where picture.original == nil {
      Console.warn(
        tr("“\(picture.displayTitle)” has not been loaded, and has no file in the export."))
    }
    for remark in report.remarkTexts { Console.warn(remark) }
    if replacesCurrentFolder {
      Console.warn(tr("The current folder was replaced. “cd .” shows the new one."))
    }
    if arguments.has(.json) {
      let leftOut = Set(report.leftOut.map(\.picture.id))
      try await Listing(arguments, in: library).print(
        pictures.filter { $0.original != nil && !leftOut.contains($0.id) }.map(\.id))
    } else {
      let count = report.written
      Console.print(
        tr(count, "Exported \(pictureCount(count)) to \(path.description.withoutControlCharacters)")
      )
    }
    return report.leftOut.isEmpty && pictures.allSatisfy(format.holds)
  }

  /// The `chosen` pictures of a gallery, or all of its pictures if none is chosen.
  private static func pictures(
    _ chosen: Set<PictureID>, in gallery: GalleryID, named name: String, in library: Snapshot
  ) throws -> [Picture] {
    let isQuick = try !chosen.isEmpty && library.galleries[gallery]?.isSmart != true
    let ids =
      try isQuick
      ? library.pictures.ids(among: chosen, in: gallery) : library.requirePictures(in: gallery)
    if let stray = chosen.subtracting(ids).first {
      throw CommandError.pictureNotIn(gallery: name, stray)
    }
    return try library.pictures.all(ids.filter { chosen.isEmpty || chosen.contains($0) })
  }

  private static func board(
    of gallery: GalleryID, showing chosen: Set<PictureID>, hasNotes: Bool, in library: Snapshot
  ) throws -> BoardScene {
    var content = try BoardContent(of: gallery, in: library)
    guard !content.isTooLarge else {
      throw CommandError.nothingExported(cause: LibraryError.tooManyForBoard)
    }
    content.placements.merge(BoardStart().placements(lackingIn: content)) { own, _ in own }
    if !hasNotes { content.placements = content.placements.filter { !$0.key.isNote } }
    return BoardScene(content) { chosen.isEmpty || chosen.contains($0) }
  }
}
