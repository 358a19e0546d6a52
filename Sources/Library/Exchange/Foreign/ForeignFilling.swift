import DecoderProtocol
import GalleryModel
import GalleryStore
import Importing
import Posix
import Scheduling

/// Loads a survey's items and saves them in its galleries, in order and a page at a time.
@MainActor
final class ForeignFilling {
  /// The import has been cancelled or undone, or its gallery trashed.
  struct Stopped: Error {}

  /// What the library knows of a member.
  private enum Standing: Sendable {
    /// With its picture, unless that has left the folder's gallery.
    case imported(PictureID?)
    /// With a picture of the same item in another folder, if there is one.
    case new(twin: PictureID?)
    case withoutGallery
  }

  private static let pageLength: Int = 1000
  /// A far larger batch would delay the user's own edits.
  private static let largestBatch: Int = 128
  private static let longestWait: Duration = .seconds(1)

  private(set) var addedCount: Int = 0
  private(set) var knownCount: Int = 0

  private let survey: Survey
  private let run: ForeignImport
  private let loader: ForeignLoader
  private let writer: LibraryWriter
  private let reader: LibraryReader
  /// For each folder of the survey.
  private var galleries: [GalleryID?]
  private var failures: [Omission] = []
  private var failedItems: Set<String> = []
  /// By folder, the number of new items that have no gallery to go to.
  private var homelessCounts: [Int: Int] = [:]
  private var folder: Int = 0
  /// The picture that the batch goes behind. Nil is the gallery's start.
  private var previous: PictureID?
  private var batch: [ForeignImportEdits.Item] = []
  private var lastSave: ContinuousClock.Instant = .now

  init(
    _ survey: Survey, into made: ForeignGalleries.Outcome, loader: ForeignLoader,
    writer: LibraryWriter,
    reader: LibraryReader
  ) {
    self.survey = survey
    run = made.run
    galleries = made.galleries
    self.loader = loader
    self.writer = writer
    self.reader = reader
  }

  var omissions: [Omission] {
    failures
      + homelessCounts.sorted(by: <).map {
        Omission(name: survey.folders[$0].name, reason: .galleryGone(count: $1))
      }
  }

  /// If it is cancelled, it saves what has loaded and throws.
  func fill(count: Int, progress: (Int) -> Void) async throws {
    do {
      for start in stride(from: 0, to: count, by: Self.pageLength) {
        try await fill(start..<start + Self.pageLength, progress: progress)
      }
      try await save()
    } catch is CancellationError {
      try await save()
      throw CancellationError()
    }
  }

  private func fill(_ range: Range<Int>, progress: (Int) -> Void) async throws {
    let page = try await BlockingQueue.files.run { [survey] _ in try survey.members(range) }
    let standings = try await reader.run { [survey, galleries, root = run.root] library in
      try page.map {
        try Self.standing(
          of: $0.item.id, in: survey.folders[$0.folder].id, gallery: galleries[$0.folder],
          under: root, library: library)
      }
    }
    try await page.indices.pipeline { [loader, failedItems] index -> ForeignImportEdits.Item? in
      guard case .new(let twin) = standings[index], !failedItems.contains(page[index].item.id)
      else { return nil }
      return try await loader.load(page[index].item, twin: twin)
    } finish: { index, result in
      try await take(page[index], standing: standings[index], loaded: result)
      progress(range.lowerBound + index + 1)
    }
  }

  private nonisolated static func standing(
    of item: String, in folder: String, gallery: GalleryID?, under root: GalleryID?,
    library: Snapshot
  ) throws -> Standing {
    guard let root else { return .withoutGallery }
    if let id = try library.foreignImports.pictures(of: item, in: folder, under: root).first {
      return .imported(try library.pictures[id]?.gallery == gallery ? id : nil)
    }
    guard gallery != nil else { return .withoutGallery }
    let earlier = try library.foreignImports.pictures(of: item, under: root)
    let twins = try library.pictures.all(earlier)
    let twin = twins.first { $0.original != nil && $0.lifecycle == .live }
    // An item that the user has thrown away does not come back by being put in another folder.
    return twin == nil && !earlier.isEmpty ? .imported(nil) : .new(twin: twin?.id)
  }

  private func take(
    _ member: Survey.Member, standing: Standing, loaded: Result<ForeignImportEdits.Item?, any Error>
  ) async throws {
    if member.folder != folder {
      try await save()
      (folder, previous) = (member.folder, nil)
    }
    switch standing {
    case .imported(let picture):
      try await save()
      previous = picture ?? previous
      knownCount += 1
    case .withoutGallery: homelessCounts[folder, default: 0] += 1
    case .new:
      switch loaded {
      case .success(let item?): batch.append(item)
      case .success(nil): omit(member.item, .noPicture)
      case .failure(let error): omit(member.item, try Self.reason(for: error, of: member.item))
      }
      if batch.count >= Self.largestBatch || lastSave.duration(to: .now) > Self.longestWait {
        try await save()
      }
    }
  }

  /// Throws what is no fault of the item, and would meet all the others too.
  private static func reason(for error: any Error, of item: Survey.Item) throws -> Omission.Reason {
    if error is CancellationError || error is SystemError || error as? ZipError == .expandsTooMuch {
      throw error
    }
    let isMeantAsPicture = item.pose != nil || Titles.hasPictureExtension(item.fileName)
    return error is DecodeError && !isMeantAsPicture ? .noPicture : .failed(error)
  }

  /// An item that is in several folders is named once.
  private func omit(_ item: Survey.Item, _ reason: Omission.Reason) {
    if failedItems.insert(item.id).inserted {
      failures.append(Omission(name: item.fileName, reason: reason))
    }
  }

  private func save() async throws {
    guard !batch.isEmpty else { return }
    let items = batch
    batch = []
    let saved = try await writer.run {
      [run, previous, gallery = galleries[folder], id = survey.folders[folder].id] library
        -> [PictureID] in
      guard try library.foreignImportEdits.current(run.id) != nil else { throw Stopped() }
      guard let gallery, try library.galleries[gallery]?.lifecycle == .live else { return [] }
      return try library.foreignImportEdits.add(
        items, of: id, to: gallery, after: previous, by: run)
    }
    lastSave = .now
    guard let last = saved.last else {
      galleries[folder] = nil
      homelessCounts[folder, default: 0] += items.count
      return
    }
    loader.didSave(items)
    previous = last
    addedCount += saved.count
  }
}
