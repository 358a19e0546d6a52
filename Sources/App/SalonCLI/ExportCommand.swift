import Dispatch
import Exchange
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Posix
import Texts

enum ExportCommand: Command {
  static let name: String = "export"
  static let usage: String = "GALLERY DEST [ID...]"
  static let summary: String = tr("Write a gallery, or some of its pictures, out in order")
  static let flags: [Flag] = [.format, .force, .paper, .layout, .captions, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    guard context.words.count >= 2, !context.words[1].isEmpty else { throw UsageError(Self.self) }
    let (name, destination): (String, FilePath) = (context.texts[0], context.path(context.words[1]))
    guard
      let format: ExportFormat = try context.choice(.format) ?? ExportFormat(name: destination.name)
    else {
      throw UsageError(tr("the extension of “\(destination.name)” names no format; give --format"))
    }
    var page = PageSetup()
    page.paper = try context.choice(.paper) ?? page.paper
    page.layout = try context.choice(.layout) ?? page.layout
    page.hasCaptions = context.arguments.has(.captions)
    let chosen: Set<PictureID> = Set(try context.texts.dropFirst(2).map(PictureID.init(argument:)))

    let library: LibraryQueue = try await context.openLibrary()
    let pictures: [Picture] = try await library.run {
      try $0.pictures(in: $0.requireGallery(named: name))
    }
    .filter { chosen.isEmpty || chosen.contains($0.id) }
    if let stray = chosen.subtracting(pictures.map(\.id)).first {
      throw Refusal(tr("picture \(stray.rawValue) is not in “\(name)”"))
    }
    let exporter = Exporter(
      location: context.location, decoders: context.thumbnails.decoders)
    let isHere: Bool =
      try FileSystem.exists(destination)
      && FileSystem.realPath(of: destination) == FileSystem.currentDirectory()
    let report: ExportReport = try await interruptible {
      [page, replacing = context.arguments.has(.force)] in
      try await exporter.export(
        pictures, named: name.trimmed, as: format, page: page, to: destination,
        replacing: replacing, progress: ProgressLine.show)
    }
    let count: Int = report.written
    for picture in report.leftOut { Console.warn(explain(picture)) }
    let leftOut = Set(report.leftOut.map(\.picture.id))
    for picture in pictures where picture.original == nil {
      Console.warn(tr("“\(picture.title)” has not been loaded, and has no file in the export"))
    }
    if isHere { Console.warn(tr("the current folder was replaced; “cd .” shows the new one")) }
    if context.arguments.has(.json) {
      try await Listing(context).print(
        pictures.filter { $0.original != nil && !leftOut.contains($0.id) }, from: library)
    } else {
      Console.print(
        tr(
          count,
          "Exported \(pictureCount(count)) to \(destination.description.withoutControlCharacters)")
      )
    }
    return pictures.allSatisfy(format.holds) && leftOut.isEmpty
  }

  /// Lets Ctrl+C cancel the work, so that it can take its temporary files away.
  private static func interruptible(_ work: @escaping @Sendable () async throws -> ExportReport)
    async throws -> ExportReport
  {
    let task: Task<ExportReport, any Error> = Task(operation: work)
    let sources: [any DispatchSourceSignal] = watchTermination { task.cancel() }
    defer { for source in sources { source.cancel() } }
    do {
      return try await task.value
    } catch ExportError.alreadyExists(let path) {
      throw Refusal(tr("nothing was exported: \(path) already exists; --force replaces it"))
    } catch {
      for picture in (error as? ExportError)?.leftOut ?? [] { Console.warn(explain(picture)) }
      throw Refusal(
        tr(
          "nothing was exported: \(error is CancellationError ? tr("it was interrupted") : "\(error)")"
        ))
    }
  }
}
