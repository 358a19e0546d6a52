import GLibBridge
import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix
import Scheduling
import Texts

enum CheckCommand: Command {
  static let name: String = "check"
  static let usage: String = "[--repair]"
  static let summary: String = tr("Verify the database and every original")
  static let flags: [Flag] = [.repair, .json]

  static func run(_ context: CommandContext) async throws -> Bool {
    guard context.words.isEmpty else { throw UsageError(Self.self) }
    guard try context.location.holdsLibrary() else {
      throw Refusal(tr("there is no library in \(context.location.root)"))
    }
    return try await Inspection(context).run()
  }
}

/// One run of `salon check`.
@MainActor
private struct Inspection {
  private let context: CommandContext
  private let importer: Importer
  private let repair: LibraryRepair?

  private var library: LibraryQueue { context.library }

  init(_ context: CommandContext) {
    self.context = context
    importer = context.makeImporter()
    repair =
      context.arguments.has(.repair)
      ? LibraryRepair(location: context.location, thumbnails: importer.thumbnails) : nil
  }

  func run() async throws -> Bool {
    try await checkDatabase()
    try await checkSpareFiles()
    let hasLoaded: Bool = try await checkImports()
    let pictures: [Picture] = try await library.run { try $0.storedPictures() }
    let groups: [[Picture]] = Dictionary(grouping: pictures, by: \.original?.sha256).values.sorted {
      $0[0].id.rawValue < $1[0].id.rawValue
    }
    let faults: [FileFault?] = try await groups.mapConcurrently(progress: ProgressLine.show) {
      [location = context.location] group in
      try await BlockingQueue.files.run { _ in group[0].original.flatMap(location.fault) }
    }
    var harmed: [Picture] = []
    for case (let group, let fault?) in zip(groups, faults) {
      harmed += try await handle(fault, of: group)
    }
    if context.arguments.has(.json) { try await Listing(context).print(harmed, from: library) }
    if harmed.isEmpty, hasLoaded {
      say(
        tr(
          groups.count, "The library is sound: {n} original verified",
          "The library is sound: {n} originals verified"))
    }
    return harmed.isEmpty && hasLoaded
  }

  private func checkDatabase() async throws {
    do {
      try await library.run { try $0.verifyDatabase() }
    } catch {
      guard error.isLibraryDamage, let repair else { throw context.explained(error) }
      Console.warn("\(error)")
      try await library.close()
      let outcome: LibraryRepair.Outcome = try await repair.recover(progress: ProgressLine.show)
      library.reopen()
      if let folder = outcome.setAside {
        say(tr("The damaged database was set aside in \(folder)"))
      }
      say(
        outcome.backupTime.flatMap(Readable.date(seconds:)).map {
          tr("The backup of \($0) was restored")
        } ?? tr("There was no sound backup to restore"))
      report(outcome)
    }
  }

  /// They are no damage: a crash in the middle of an import can leave some.
  private func checkSpareFiles() async throws {
    let files: [FilePath] = try await library.run { try $0.spareFiles() }
    guard !files.isEmpty else { return }
    guard let repair else {
      return say(
        tr(
          files.count, "{n} spare file belongs to no picture; --repair gathers it",
          "{n} spare files belong to no picture; --repair gathers them")
      )
    }
    let outcome: LibraryRepair.Outcome = try await repair.gather(files, into: library)
    report(outcome)
    for failure in outcome.failures { Console.warn("\(failure)") }
  }

  /// Nor are these, which an import that was interrupted leaves. False if loading one failed.
  private func checkImports() async throws -> Bool {
    let saved: [(id: PictureID, plan: String)] = try await library.run { try $0.plans() }
    guard !saved.isEmpty else { return true }
    guard repair != nil else {
      say(
        tr(
          saved.count, "{n} picture is still to be loaded; the window or --repair goes on with it",
          "{n} pictures are still to be loaded; the window or --repair goes on with them"))
      return true
    }
    return try await ImportCommand.load(
      saved.map { ($0.id, ImportPlan(saved: $0.plan, of: $0.id)) }, with: importer, into: library)
  }

  /// Returns the pictures that stay harmed.
  private func handle(_ fault: FileFault, of group: [Picture]) async throws -> [Picture] {
    // Another process may have emptied the trash meanwhile.
    let pictures: [Picture] = try await library.run { try $0.pictures(group.map(\.id)) }
    guard let first = pictures.first, let original = first.original else { return [] }
    var remedy: String = tr("--repair fetches it again if it can")
    if repair != nil {
      do {
        let staged: StagedPicture = try await importer.refetch(
          first, from: library.run { try $0.origins(of: original) })
        _ = try await library.run { try $0.mend(with: staged) }
        say(tr("“\(first.title)” was fetched again"))
        return []
      } catch {
        remedy = tr("it could not be fetched again (\(error))")
      }
    }
    for picture in pictures {
      Console.warn(
        tr(
          "picture \(picture.id.rawValue), “\(picture.title)” (\(context.location.path(of: original))): \(fault); \(remedy)"
        )
      )
    }
    return pictures
  }

  private func report(_ outcome: LibraryRepair.Outcome) {
    guard outcome.gathered > 0 else { return }
    say(
      tr(
        outcome.gathered, "{n} picture was gathered in “\(LibraryRepair.galleryName)”",
        "{n} pictures were gathered in “\(LibraryRepair.galleryName)”")
    )
  }

  private func say(_ line: String) {
    if context.arguments.has(.json) {
      Console.warn(line)
    } else {
      Console.print(line.withoutControlCharacters)
    }
  }
}
