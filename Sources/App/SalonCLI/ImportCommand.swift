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
  static let usage: String = "FILE [--name GALLERY]"
  static let summary: String = tr("Make a gallery of a .salon document or another collection")
  static let flags: [Flag] = [.name, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    guard context.words.count == 1, context.arguments.text(.name)?.trimmed != "" else {
      throw UsageError(Self.self)
    }
    let library: LibraryQueue = try await context.openLibrary()
    let importer: Importer = context.makeImporter()
    let path: FilePath = context.path(context.words[0])
    guard
      var galleries = try await CollectionReader(importer: importer).read(path, isExpected: true)
    else {
      throw ImportFailure(
        label: path.description,
        error: Refusal(tr("it is no collection that Salon reads; “salon add” takes pictures")))
    }
    if let name = context.arguments.text(.name), !galleries.isEmpty { galleries[0].name = name }
    let (made, plans): ([Gallery], [(id: PictureID, plan: ImportPlan)]) = try await library.run {
      [galleries] library in
      try library.write {
        let before: Set<GalleryID> = Set(try library.galleries().map(\.id))
        let ids: [PictureID] = try library.add(galleries).pictures
        return (
          try library.galleries().filter { !before.contains($0.id) },
          try library.plans(among: ids).map { ($0.id, try ImportPlan(saved: $0.plan)) }
        )
      }
    }
    let isWhole: Bool = try await load(plans, with: importer, into: library)
    let result: [Gallery] = try await library.run {
      try $0.galleries().filter { gallery in made.contains { $0.id == gallery.id } }
    }
    if context.arguments.has(.json) {
      try Listing(context).print(result)
    } else {
      for gallery in result {
        Console.print(
          tr("Imported “\(gallery.name)”, with \(pictureCount(gallery.count))"))
      }
    }
    return isWhole
  }

  /// A dead address keeps its place, as it does in the window. After a fault of this system, such as a
  /// full disk, a picture is still loading.
  @MainActor
  static func load(
    _ jobs: [(id: PictureID, plan: ImportPlan)], with importer: Importer, into library: LibraryQueue
  ) async throws -> Bool {
    var (done, isWhole): (Int, Bool) = (0, true)
    for await group in ImportRunner<PictureID>(importer: importer).results(of: jobs) {
      let ended: [ImportRunner<PictureID>.Finished] = group.filter {
        if case .failure(is SystemError) = $0.result { false } else { true }
      }
      let outcomes: [(id: PictureID, outcome: LoadOutcome)] = ended.map {
        ($0.id, $0.plan.outcome(of: $0.result))
      }
      let awaited: Set<PictureID> = try await library.run { library in
        // An open window may have loaded the same picture first, and taken its spooled file.
        let awaited: Set<PictureID> = Set(try library.plans(among: group.map(\.id)).map(\.id))
        for (id, _) in try library.settle(outcomes) {
          Console.warn(
            tr(
              "\(group.first { $0.id == id }?.plan.label ?? ""): the collection has this picture twice, and it is added once"
            )
          )
        }
        for (item, end) in zip(ended, outcomes) { importer.release(item.plan, after: end.outcome) }
        return awaited
      }
      for item in group where awaited.contains(item.id) {
        guard case .failure(let error) = item.result else { continue }
        Console.warn("\(ImportFailure(label: item.plan.label, error: error))")
        isWhole = false
      }
      done += group.count
      ProgressLine.show(done, of: jobs.count)
    }
    return isWhole
  }
}
