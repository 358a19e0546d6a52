import GalleryModel
import Posix
import SQLiteBridge
import Scheduling

/// Makes a copy of a whole library in another folder while it is in use, or brings an earlier one up to date.
///
/// It takes a snapshot of the database, copies the files that this names, and only then puts the snapshot in
/// place. So whenever it is interrupted, the folder holds the earlier copy, whole. No original is ever removed
/// there. Every call blocks.
package struct LibraryCopy {
  package struct Options: Sendable {
    /// Whether it goes on though the copy holds changes that the library lacks, and sets that database aside.
    let overrides: Bool
    /// Whether the originals that an earlier run copied are all read again.
    let verifiesAll: Bool

    package init(overrides: Bool, verifiesAll: Bool = false) {
      self.overrides = overrides
      self.verifiesAll = verifiesAll
    }
  }

  package struct Report: Sendable {
    package var originalCount: Int = 0
    package var copiedCount: Int = 0
    package var copiedBytes: Int = 0
    /// How many of those took the place of a damaged file in the copy.
    package var replacedCount: Int = 0
    /// The originals that the copy lacks, since the library's own file is missing or damaged.
    package var faults: [(title: String, fault: FileFault)] = []
    /// How many pictures were being added, and whose files could not be copied.
    package var unfinishedCount: Int = 0
    /// The folder to which the copy's earlier database was moved, if it was.
    package var setAside: FilePath?
    package var isOnSameDisk: Bool = false
  }

  /// How often a snapshot is taken, if files that it names go before they are copied.
  private static let attempts: Int = 3

  private let source: LibraryLocation
  private let target: CopyTarget
  private let options: Options
  private let cancellation: Cancellation

  /// `progress` counts originals.
  package static func make(
    of source: LibraryLocation, in folder: FilePath, options: Options, cancellation: Cancellation,
    progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> Report {
    let library = try Connection(to: source, as: .reader)
    let target = try CopyTarget(
      folder, of: source, state: library.read { try LibraryState(of: $0.database) },
      overrides: options.overrides)
    defer { target.cleanUp() }
    try addToken(to: source)
    let copy = LibraryCopy(
      source: source, target: target, options: options, cancellation: cancellation)
    return try copy.run(reading: library, progress: progress)
  }

  /// Whether a folder holds a copy, finished or not.
  package static func isCopy(_ folder: FilePath) -> Bool { CopyTarget.isMarked(folder) }

  /// A library that cannot be written needs its copy all the more, and gets it without a token.
  private static func addToken(to source: LibraryLocation) throws {
    let library = try Connection(to: source, as: .writer)
    guard library.readOnlyCause == nil else { return }
    do {
      try library.write { try $0.database.run("INSERT INTO copy_tokens VALUES (random())") }
    } catch  where error.mayBeFullDisk {
      return
    }
  }

  private func run(reading library: Connection, progress: (Int, Int) -> Void) throws -> Report {
    var report = Report()
    var verifiesAll = options.verifiesAll
    for attempt in 1...Self.attempts {
      report = Report(
        copiedCount: report.copiedCount, copiedBytes: report.copiedBytes,
        replacedCount: report.replacedCount)
      let snapshot = try target.takeSnapshot(of: library.database)
      report.unfinishedCount = try copySpooledFiles(of: snapshot)
      let files = OriginalFiles(source: source, target: target, verifiesAll: verifiesAll)
      let faulty = try copyOriginals(of: snapshot, with: files, report: &report, progress: progress)
      verifiesAll = false
      let wasOvertaken = try library.read { now in
        try faulty.contains { try !now.originals.contains($0) }
      }
      if attempt == Self.attempts || (!wasOvertaken && report.unfinishedCount == 0) { break }
    }
    try cancellation.check()
    if FileSystem.exists(source.preferences) {
      try FileSystem.replaceContents(
        of: target.location.preferences, with: FileSystem.contents(of: source.preferences))
    }
    report.setAside = try target.putSnapshotInPlace()
    report.isOnSameDisk =
      try FileSystem.version(of: source.root)?.identity.device
      == FileSystem.version(of: target.location.root)?.identity.device
    return report
  }

  /// Such a file may be the only copy of a picture that has not loaded. Returns how many could not be read, or had gone.
  private func copySpooledFiles(of snapshot: Database) throws -> Int {
    let query = "SELECT name FROM spooled_files WHERE import IS NOT NULL"
    var goneCount = 0
    try snapshot.forEachRow(query) { row in
      try cancellation.check()
      let name = FilePath(row.text("name")).name
      let (file, copy) = (source.staging.appending(name), target.location.staging.appending(name))
      guard !FileSystem.exists(copy) else { return }
      do {
        try target.copy(file, to: copy, cancellation: cancellation)
      } catch CopyTarget.Failure.source {
        goneCount += 1
      }
    }
    return goneCount
  }

  /// Returns the hashes of those that could not be copied.
  private func copyOriginals(
    of snapshot: Database, with files: OriginalFiles, report: inout Report,
    progress: (Int, Int) -> Void
  ) throws -> [String] {
    let table = OriginalTable(database: snapshot, location: source)
    var lackingBytes = 0
    try table.forEachOriginal { original in
      try cancellation.check()
      report.originalCount += 1
      if !FileSystem.exists(target.location.path(of: original)) {
        lackingBytes += original.byteCount
      }
    }
    try target.requireRoom(for: lackingBytes)
    var faulty: [String] = []
    var doneCount = 0
    try table.forEachOriginal { original in
      try cancellation.check()
      switch try files.copy(original, cancellation: cancellation) {
      case .wasThere: break
      case .copied(let replacesDamage):
        if replacesDamage { report.replacedCount += 1 }
        report.copiedCount += 1
        report.copiedBytes += original.byteCount
      case .failed(let fault):
        faulty.append(original.sha256)
        report.faults.append((try table.anyTitle(of: original), fault))
      }
      doneCount += 1
      progress(doneCount, report.originalCount)
    }
    return faulty
  }
}

/// Copies the originals that a library's copy lacks.
private struct OriginalFiles {
  enum Outcome {
    case wasThere
    case copied(replacesDamage: Bool)
    case failed(FileFault)
  }

  let source: LibraryLocation
  let target: CopyTarget
  let verifiesAll: Bool

  func copy(_ original: Original, cancellation: Cancellation) throws -> Outcome {
    guard try !isInCopy(original) else { return .wasThere }
    let file = source.path(of: original)
    let isDamaged = FileSystem.exists(target.location.path(of: original))
    do {
      try target.copy(
        file, to: target.location.path(of: original), hash: original.sha256,
        cancellation: cancellation)
      return .copied(replacesDamage: isDamaged)
    } catch CopyTarget.Failure.source(let fault) {
      return .failed(FileSystem.exists(file) ? fault : .missing)
    }
  }

  /// A file that has not been written since the last run is judged by its size.
  private func isInCopy(_ original: Original) throws -> Bool {
    guard let version = try FileSystem.version(of: target.location.path(of: original)),
      version.size == original.byteCount
    else { return false }
    let isTrusted = !verifiesAll && version.modified <= target.lastRun
    return isTrusted || FileFault(of: original, in: target.location) == nil
  }
}
