import Exchange
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Posix
import Texts

enum ImportCommand: Command {
  static let name: String = "import"
  static let usage: String = "FILE|FOLDER [--name GALLERY]"
  static let summary: String = tr(
    "Make galleries of a .salon document, an Eagle library, a BeeRef file, another collection, a tree of folders or a ZIP file"
  )
  static let flags: [Flag] = [.name, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.count == 1, arguments.text(.name)?.trimmed != "" else {
      throw UsageError.wrongForm(Self.self)
    }
    try TextLimit.galleryName.check(arguments.text(.name))
    try await library.open()
    guard
      try FileSystem.exists(Arguments.path(arguments.words[0]))
        || !SourceReference.isMeantAsURL(arguments.words[0])
    else {
      throw ImportFailure(label: arguments.texts[0].withoutLogin, error: SourceFileError.missing)
    }
    let path = try Arguments.path(arguments.words[0])
    if try await ForeignSource.named(
      by: SourceReference.file(path.uri).plan, in: library.importer.spool) != nil
    {
      return try await importForeign(path, arguments, in: library)
    }
    var (found, failures) = try await read(path, in: library)
    if let name = arguments.text(.name), !found.isEmpty { found[0].name = name }
    let collection = found
    for failure in failures { Console.warn(explain(failure)) }
    let saved = try await library.writer.run { transaction in
      let before = Set(try transaction.galleries.live().map(\.id))
      let pictures = try ForeignGallery.save(collection, in: transaction).pictures
      let made = Set(try transaction.galleries.live().map(\.id)).subtracting(before)
      return (galleries: made, pending: try transaction.imports.pending(among: pictures))
    }
    let report = try await ImportReport.fill(saved.pending, in: library)
    let galleries = try await library.read {
      try $0.galleries.live().filter { saved.galleries.contains($0.id) }
    }
    if arguments.has(.json) {
      try await Listing(arguments, in: library).print(galleries)
    } else {
      for gallery in galleries {
        Console.print(
          gallery.isSmart
            ? tr("Imported the smart gallery “\(gallery.displayName)”")
            : tr("Imported “\(gallery.displayName)”, with \(pictureCount(gallery.count))"))
      }
    }
    return !report.hasFailures && failures.isEmpty
  }

  @MainActor
  private static func importForeign(
    _ path: FilePath, _ arguments: Arguments, in library: CommandLibrary
  ) async throws -> Bool {
    let run = try await library.writer.run { [name = arguments.text(.name)] in
      try $0.foreignImportEdits.begin(FileSystem.realPath(of: path), name: name)
    }
    let report = try await library.finish(run)
    let galleries = try await library.read { library in
      try report.root.map { Array(try GalleryTree(library.galleries.live()).subtree(of: $0)) } ?? []
    }
    if arguments.has(.json) {
      try await Listing(arguments, in: library).print(galleries)
    } else {
      Console.print(report.summary(named: galleries.first?.displayName ?? ""))
    }
    return !report.omissions.contains(where: \.isFailure)
  }

  /// The failures are a folder's files that could not be read.
  @MainActor
  private static func read(_ path: FilePath, in library: CommandLibrary) async throws -> (
    galleries: [ForeignGallery], failures: [ImportFailure]
  ) {
    let plan = SourceReference.file(path.uri).plan
    if try await library.importer.folderName(of: plan) != nil {
      let expansion = try await interruptible {
        try await library.importer.expandFolders(in: [plan])
      }
      return (try ForeignGallery.tree(of: expansion), expansion.failures)
    }
    let reader = CollectionReader(importer: library.importer)
    guard let galleries = try await interruptible({ try await reader.read(path, isExpected: true) })
    else {
      throw ImportFailure(label: path.description, error: CommandError.notACollection)
    }
    return (galleries, [])
  }
}
