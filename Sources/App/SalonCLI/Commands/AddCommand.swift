import GalleryStore
import Importing
import Localization
import Messages
import Posix
import Texts

enum AddCommand: Command {
  static let name: String = "add"
  static let usage: String = "GALLERY SOURCE..."
  static let summary: String = tr("Append pictures, creating the gallery if need be")
  static let flags: [Flag] = [.json, .allowDuplicates]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard let name = arguments.texts.first?.trimmed, !name.isEmpty, arguments.words.count > 1 else {
      throw UsageError.wrongForm(Self.self)
    }
    let given = try Sources.plans(for: arguments.words.dropFirst())
    try await library.open()
    let expansion: FolderExpansion
    do {
      expansion = try await interruptible { try await library.importer.expandFolders(in: given) }
    } catch CommandError.interrupted(let signal) {
      throw CommandError.interrupted(signal)
    } catch {
      throw CommandError.nothingAdded(cause: error)
    }
    // No row names the files that came out of a ZIP file, so none of them may outlast the command.
    defer { library.importer.spool.removeFiles(of: expansion.plans) }
    for failure in expansion.failures { Console.warn(explain(failure)) }

    let target = try await prepareGallery(
      named: name, evenIfEmpty: expansion.plans.isEmpty && expansion.failures.isEmpty, in: library)
    let jobs = expansion.plans.enumerated().map { index, plan in
      var plan = plan
      plan.allowsDuplicate = arguments.has(.allowDuplicates)
      return ImportJob(index, plan: plan)
    }
    let report = try await ImportReport.run(jobs, into: target, in: library) { label, duplicate in
      tr(
        "\(label): It is already in the gallery as picture \(duplicate.kept.rawValue). --allow-duplicates adds it again."
      )
    }
    if arguments.has(.json) {
      try await Listing(arguments, in: library).print(
        report.added)
    } else {
      Console.print(summary(added: report.added.count, to: name, passedOver: expansion.passedOver))
    }
    return expansion.failures.isEmpty && !report.hasFailures
  }

  /// Finds or makes the gallery in a write, so that a read-only library is refused before anything
  /// is fetched.
  @MainActor
  private static func prepareGallery(
    named name: String, evenIfEmpty: Bool, in library: CommandLibrary
  ) async throws -> GalleryEnd {
    try await library.writer.run { transaction in
      try transaction.importEdits.removeStaleStagedFiles()
      let gallery =
        try evenIfEmpty
        ? transaction.galleryEdits.findOrCreate(named: name) : transaction.galleries.id(named: name)
      if let gallery {
        try transaction.galleryEdits.requireContainer(gallery)
      } else {
        try TextLimit.galleryName.check(name)
      }
      return GalleryEnd(name: name, existing: gallery)
    }
  }

  private static func summary(added: Int, to name: String, passedOver: Int) -> String {
    let text = tr(added, "Added \(pictureCount(added)) to “\(name.withoutControlCharacters)”")
    guard passedOver > 0 else { return text }
    return tr(
      passedOver, "\(text); passed over {n} other file", "\(text); passed over {n} other files")
  }
}
