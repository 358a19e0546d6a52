import Exchange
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

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.isEmpty else { throw UsageError.wrongForm(Self.self) }
    guard try library.location.holdsLibrary() else {
      throw CommandError.noLibrary(library.location.root)
    }
    return try await Inspection(arguments: arguments, library: library).run()
  }
}

/// One run of `salon check`.
@MainActor
private struct Inspection {
  let arguments: Arguments
  let library: CommandLibrary

  private var repairs: Bool { arguments.has(.repair) }
  private var repair: LibraryRepair {
    LibraryRepair(location: library.location, thumbnails: library.thumbnails)
  }

  func run() async throws -> Bool {
    let isWritable = try await checkDatabase()
    try await checkOrphanFiles(canLock: isWritable)
    let hasLoadedPictures = try await checkImports()
    let hasLoadedAll = try await checkForeignImports() && hasLoadedPictures
    let (count, harmed) = try await checkOriginals()

    if arguments.has(.json) { try await Listing(arguments, in: library).print(harmed.map(\.id)) }
    guard harmed.isEmpty, hasLoadedAll else { return false }
    say(
      tr(
        count, "The library is sound: {n} original verified",
        "The library is sound: {n} originals verified"))
    return true
  }

  /// Returns whether the library can be written.
  private func checkDatabase() async throws -> Bool {
    do {
      let isWritable = try await library.writer.open()
      try await library.read { try $0.integrity.verify() }
      return isWritable
    } catch {
      guard error.isLibraryDamage, repairs else {
        throw CommandError.cannotOpen(library.location.root, cause: error)
      }
      Console.warn(explain(error))
      try await recover()
      return try await library.writer.open()
    }
  }

  private func recover() async throws {
    await library.close()
    let outcome = try await repair.recover(progress: ProgressLine.show)
    if let folder = outcome.setAside { say(tr("The damaged database was set aside in \(folder)")) }
    if let date = outcome.backupTime.flatMap(Readable.date(seconds:)) {
      say(tr("The backup of \(date) was restored"))
    } else {
      say(tr("There was no sound backup to restore"))
    }
    report(outcome)
  }

  /// Orphan files are no damage: a crash in the middle of an import can leave some.
  private func checkOrphanFiles(canLock: Bool) async throws {
    var files = try await library.read { try $0.originals.orphanFiles() }
    // A concurrent import's files look like orphans until it commits, which the write lock waits for.
    if canLock, !files.isEmpty {
      files = try await library.writer.run { try $0.originals.orphanFiles() }
    }
    guard !files.isEmpty else { return }
    guard repairs else {
      return say(
        tr(
          files.count, "{n} spare file belongs to no picture; --repair gathers it",
          "{n} spare files belong to no picture; --repair gathers them"))
    }
    let outcome = try await repair.gather(files, with: library.writer)
    report(outcome)
    for failure in outcome.failures { Console.warn(explain(failure)) }
  }

  /// Pictures that an interrupted import left loading are no damage. False if loading one failed.
  private func checkImports() async throws -> Bool {
    let pending = try await library.read { try $0.imports.pending() }
    guard !pending.isEmpty else { return true }
    guard !repairs else { return try await !ImportReport.fill(pending, in: library).hasFailures }
    say(
      tr(
        pending.count, "{n} picture is still to be loaded; the window or --repair goes on with it",
        "{n} pictures are still to be loaded; the window or --repair goes on with them"))
    return true
  }

  /// Nor is an interrupted import of another application's library. False if an item of one failed.
  private func checkForeignImports() async throws -> Bool {
    var isWhole = true
    for run in try await library.read({ try $0.foreignImports.running() }) {
      guard repairs else {
        say(
          tr(
            "The import of \(FilePath(bytes: run.path)) is not finished; the window or --repair goes on with it"
          ))
        continue
      }
      do {
        let report = try await library.finish(run)
        say(tr("The import of \(FilePath(bytes: run.path)) was finished"))
        if report.omissions.contains(where: \.isFailure) { isWhole = false }
      } catch let failure as ImportFailure {
        Console.warn(explain(failure))
        isWhole = false
      }
    }
    return isWhole
  }

  /// Returns how many were read, and the pictures that stay harmed. It goes a page at a time, in flat memory.
  private func checkOriginals() async throws -> (count: Int, harmed: [Picture]) {
    let total = try await library.read { try $0.originals.count() }
    var (count, harmed) = (0, [Picture]())
    var last: OriginalID?
    while case let page = try await library.read({ [last] in
      try $0.originals.visible(after: last, limit: 2000)
    }), !page.isEmpty {
      let originals = page.map(\.original)
      let faults = try await originals.mapConcurrently { @Sendable [count] done, _ in
        ProgressLine.show(count + done, of: total)
      } _: { [location = library.location] original in
        try await BlockingQueue.files.run { _ in FileFault(of: original, in: location) }
      }
      for case (let original, let fault?) in zip(originals, faults) {
        harmed += try await handle(fault, of: original)
      }
      count += page.count
      last = page.last?.id
    }
    ProgressLine.show("")
    return (count, harmed)
  }

  /// Returns the original's pictures if they stay harmed.
  private func handle(_ fault: FileFault, of original: Original) async throws -> [Picture] {
    // Another process may have emptied the trash meanwhile.
    let pictures = try await library.read { try $0.pictures.visible(of: original) }
    guard let first = pictures.first else { return [] }

    var remedy = tr("--repair fetches it again if it can.")
    if repairs {
      do {
        let origins = try await library.read { try $0.originals.origins(of: original) }
        let staged = try await library.importer.refetch(first, from: origins)
        try await library.writer.run { try $0.importEdits.repair(with: staged) }
        say(tr("“\(first.displayTitle)” was fetched again"))
        return []
      } catch {
        remedy = sentences(tr("It could not be fetched again."), explain(error))
      }
    }
    let path = library.location.path(of: original)
    for picture in pictures {
      let subject = tr("Picture \(picture.id.rawValue), “\(picture.displayTitle)” (\(path)):")
      Console.warn(sentences(subject, explain(fault), remedy))
    }
    return pictures
  }

  private func report(_ outcome: LibraryRepair.Outcome) {
    guard outcome.gathered > 0 else { return }
    let gallery = LibraryRepair.galleryName
    say(
      tr(
        outcome.gathered, "{n} picture was gathered in “\(gallery)”",
        "{n} pictures were gathered in “\(gallery)”"))
  }

  /// Prints a line for people. With `--json`, standard output is kept for the JSON.
  private func say(_ line: String) {
    if arguments.has(.json) {
      Console.warn(line)
    } else {
      Console.print(line.withoutControlCharacters)
    }
  }
}
