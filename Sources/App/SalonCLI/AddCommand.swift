import GalleryModel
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

  static func run(_ context: CommandContext) async throws -> Bool {
    guard let name = context.texts.first?.trimmed, !name.isEmpty, context.words.count > 1 else {
      throw UsageError(tr("“salon add” needs a gallery and at least one source"))
    }
    let given: [ImportPlan] = try context.plans(context.words.dropFirst())
    let library: LibraryQueue = try await context.openLibrary()
    let importer: Importer = context.makeImporter()
    let expansion: FolderExpansion
    do {
      expansion = try await importer.expandFolders(in: given)
    } catch {
      throw Refusal(tr("nothing was added: \(error)"))
    }
    for failure in expansion.failures { Console.warn("\(failure)") }

    // As a write, so that a read-only library is refused before anything is fetched.
    try await library.run { try $0.write($0.removeStaleStaging) }
    let appender = Appender(library: library, galleryName: name, importer: importer)
    try await appender.append(
      expansion.plans.map { plan in
        var plan: ImportPlan = plan
        plan.allowsDuplicate = context.arguments.has(.allowDuplicates)
        return plan
      })
    if expansion.plans.isEmpty, expansion.failures.isEmpty {
      _ = try await library.run { try $0.findOrCreateGallery(named: name) }
    }

    if context.arguments.has(.json) {
      let pictures: [Picture] = try await library.run { [added = appender.added] in
        try $0.pictures(added)
      }
      try await Listing(context).print(pictures, from: library)
    } else {
      let others: String =
        expansion.passedOver == 0
        ? ""
        : "; "
          + tr(expansion.passedOver, "passed over {n} other file", "passed over {n} other files")
      Console.print(
        tr(
          appender.added.count,
          "Added \(pictureCount(appender.added.count)) to “\(name.withoutControlCharacters)”")
          + others
      )
    }
    return expansion.failures.isEmpty && !appender.hasFailed
  }
}
