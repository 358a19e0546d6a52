import ArchiveBridge
import GalleryModel
import GalleryStore
import Importing
import Posix
import Scheduling
import Synchronization

/// Loads the items of one source, and owns their staged files until they are saved.
final class ForeignLoader: Sendable {
  private let source: ForeignSource
  private let importer: Importer
  private let stagedFiles: Mutex<Set<FilePath>> = Mutex([])
  private let unpackedBytes: Atomic<Int> = Atomic(0)

  init(of source: ForeignSource, importer: Importer) {
    self.source = source
    self.importer = importer
  }

  /// `twin` is a picture that has been made of the same item. Nil if the item is no picture.
  func load(_ item: Survey.Item, twin: PictureID?) async throws -> ForeignImportEdits.Item? {
    var plan = ImportPlan(
      candidates: [], caption: item.title, fileName: item.fileName, source: item.source,
      page: item.page)
    plan.allowsDuplicate = true
    plan.ignoresLabels = true
    var arrival = try ForeignGallery.Entry(
      plan: plan, title: item.title, note: item.note, marks: item.marks
    ).arrival()
    arrival.addedAt = item.addedAt
    if let twin {
      return ForeignImportEdits.Item(id: item.id, arrival: arrival, content: .sameAs(twin))
    }
    guard let staged = try await stage(item, by: plan) else { return nil }
    stagedFiles.withLock { _ = $0.insert(staged.file) }
    if let pose = item.pose {
      arrival.adjustments = pose.adjustments(of: staged.original.facts.size)
      arrival.placement = pose.placement(ofPicture: staged.original.facts.size)
      guard arrival.placement?.isPossible == true else { throw ForeignError.impossiblePlace }
    }
    return ForeignImportEdits.Item(id: item.id, arrival: arrival, content: .loaded(staged))
  }

  func didSave(_ items: [ForeignImportEdits.Item]) {
    for case .loaded(let staged) in items.map(\.content) {
      stagedFiles.withLock { _ = $0.remove(staged.file) }
    }
  }

  /// Removes the files of all that was not saved.
  func cleanUp() async {
    await BlockingQueue.files.cleanUp {
      self.stagedFiles.withLock { $0 }.forEach(FileSystem.removeOrWarn)
    }
  }

  private func stage(_ item: Survey.Item, by given: ImportPlan) async throws -> StagedPicture? {
    guard
      let candidate = try await BlockingQueue.files.run({
        try self.candidate(for: item, cancellation: $0)
      })
    else { return nil }
    var plan = given
    plan.candidates = [candidate]
    let result: Result<StagedPicture, any Error>
    do { result = .success(try await importer.load(plan)) } catch { result = .failure(error) }
    if !plan.spooledNames.isEmpty {
      await BlockingQueue.files.cleanUp { [importer, plan] in importer.removeSpooledFiles(of: plan)
      }
    }
    return try result.get()
  }

  /// Blocks.
  private func candidate(for item: Survey.Item, cancellation: Cancellation) throws -> Candidate? {
    switch item.file {
    case .uri(let uri): return .file(uri)
    case .beeRefRow(let row): return .bytes(try BeeRefFile(source.path).picture(inRow: row))
    case .zipEntry(let offset):
      do {
        return try unpack(entryAt: offset, named: item.fileName, cancellation: cancellation)
      } catch let error as ArchiveError {
        throw ZipError.damaged(message: error.message)
      }
    }
  }

  private func unpack(entryAt offset: Int, named name: String, cancellation: Cancellation) throws
    -> Candidate?
  {
    let archiveBytes = try File(reading: source.path).size()
    guard unpackedBytes.load(ordering: .relaxed) <= Limits.expandedBytes(ofArchive: archiveBytes)
    else {
      throw ZipError.expandsTooMuch
    }
    let zip = try ZipReader(streaming: source.path, from: offset)
    _ = try zip.nextEntry()
    var copier = ZipCopier(
      spool: importer.spool, archiveBytes: archiveBytes, cancellation: cancellation)
    defer { unpackedBytes.add(copier.copiedBytes, ordering: .relaxed) }
    return try copier.copyPicture(from: zip, named: name)
  }
}
