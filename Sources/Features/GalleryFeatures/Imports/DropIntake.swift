import Boards
import DragDrop
import Exchange
import GalleryModel
import Importing
import Localization
import Posix
import Scheduling
import Texts

/// The first half of an import: it reads the offer, opens folders and collections, and saves one
/// `loading` row for each picture. `ImportMonitor` then loads the pictures.
@MainActor
struct DropIntake {
  /// Among more files than this, one with a picture's extension is not examined for being a collection.
  private static let mostFilesExamined: Int = 16

  let drops: PendingDrops
  let importer: Importer
  let imports: ImportMonitor
  let foreignImports: ForeignImports
  let reporter: ImportReporter
  let editor: WindowEditor
  let contents: ContentsCache
  let navigation: Navigation
  let notices: Inbox<Notice>
  let chooserRequests: Inbox<Void>

  /// Adds files, folders and URLs at a place that has been opened for them, or else at the end.
  @discardableResult
  func add(_ plans: [ImportPlan], to contents: GalleryContents, at opened: PendingDrop? = nil)
    -> PendingDrop
  {
    let drop = opened ?? drops.begin(in: contents)
    run(drop) { try await importer.secure(plans) }
    return drop
  }

  /// Adds what another application dropped on a row of the sidebar, at a gallery's end.
  func add(_ session: DropSession, to gallery: GalleryID, tagging tag: String? = nil) {
    let drop = drops.begin(in: contents.contents(of: .gallery(gallery)))
    drop.tag = tag
    session.loadOffer { await read($0, for: drop) }
  }

  /// Returns as soon as the source is no longer needed.
  func read(
    _ offer: ItemProvider, for drop: PendingDrop, orThrow emptyError: GestureError = .emptyDrop
  ) async {
    do {
      let plans = try await importer.plans(in: offer, orThrow: emptyError)
      run(drop) { plans }
    } catch {
      run(drop) { throw error }
    }
  }

  /// Makes a gallery of a drop's pictures. Plain text gives it its name, and a lone folder becomes a
  /// tree of galleries.
  func addGallery(from offer: ItemProvider, at place: GalleryPlace) async {
    do {
      let (dropped, text) = try await importer.read(offer)
      guard !dropped.isEmpty else {
        guard let line = text?.trimmed.prefix(while: { !$0.isNewline }), !line.isEmpty else {
          throw GestureError.emptyDrop
        }
        return createGallery(named: line.shortened(to: 80), at: place, with: [])
      }
      let plans = try await importCollections(among: dropped)
      guard !plans.isEmpty else { return }
      if plans.count == 1, try await importer.folderName(of: plans[0]) != nil {
        try await addTree(of: plans[0], at: place)
      } else {
        createGallery(named: nil, at: place, with: plans)
      }
    } catch {
      reportFailure(error, in: navigation.home)
    }
  }

  /// Makes a gallery of a folder, with a gallery inside it for each folder that has pictures.
  func addTree(of folder: ImportPlan, at place: GalleryPlace) async throws {
    guard try await !importIfForeign(folder) else { return }
    let expansion = try await importer.expandFolders(in: [folder])
    let galleries = try ForeignGallery.tree(of: expansion)
    editor.perform {
      try ForeignGallery.save(galleries, at: place, in: $0)
    } then: { effect in
      guard let effect else { return }
      if let gallery = effect.gallery { navigation.open(gallery) }
      imports.claim(batchOf: effect.pictures.first, for: reporter, adding: expansion)
    }
  }

  /// Imports a file that the user chose as a collection.
  func importCollection(at path: FilePath) async {
    do {
      let plan = SourceReference.file(path.uri).plan
      guard try await !importIfForeign(plan) else { return }
      if try await importer.folderName(of: plan) != nil {
        return try await addTree(of: plan, at: .end)
      }
      guard
        let galleries = try await CollectionReader(importer: importer).read(path, isExpected: true)
      else { throw ImportFailure(label: path.description, error: GestureError.notACollection) }
      add(galleries)
    } catch {
      notices.post(Notice(tr("Nothing was imported."), because: error))
    }
  }

  /// Saves the places of a drop's pictures. If it is cancelled first, the plans' spooled files go.
  func run(_ drop: PendingDrop, plans: @escaping @MainActor () async throws -> [ImportPlan]) {
    drop.task = Task {
      var secured: [ImportPlan] = []
      do {
        secured = try await plans()
        try Task.checkCancellation()
        let expansion = try await importer.expandFolders(in: importCollections(among: secured))
        // The plans now own the files that came out of ZIP files too.
        secured = expansion.plans
        let marks = Marks(tags: drop.tag.map { [$0] } ?? [])
        let placements = drop.placement.map {
          BoardStart.cluster(of: expansion.plans.count, like: $0)
        }
        let arrivals = try await BlockingQueue.files.run { _ in
          try expansion.plans.enumerated().map { index, plan in
            var arrival = try plan.arrival()
            arrival.marks = marks
            arrival.placement = placements?[index]
            return arrival
          }
        }
        try Task.checkCancellation()
        save(arrivals, of: expansion, for: drop)
      } catch {
        drops.end(drop)
        if !(error is CancellationError) {
          reportFailure(error, in: drop.contents.source.gallery ?? navigation.home)
        }
        await removeSpooledFiles(of: secured)
      }
    }
    if drop.isCancelled { drop.task?.cancel() }
  }

  /// Cancelling is not previewed, because a picture that is being saved at this moment stays.
  func cancelImports(of ids: [PictureID]) {
    editor.write(mayFreeSpace: true) { library in
      let pending = try library.imports.pending(among: ids)
      for row in pending { try library.importEdits.cancel(row.id) }
      return pending.map { ImportJob($0).plan }
    } then: { cancelled in
      if let cancelled { Task { await removeSpooledFiles(of: cancelled) } }
    }
  }

  /// Files that a sandbox holds back can still be opened from the file chooser.
  private func reportFailure(_ error: any Error, in gallery: GalleryID) {
    let outcome = tr("Nothing was added.")
    guard case OfferError.portalFailed = error else {
      return editor.report(outcome, because: error)
    }
    let choose = Notice.Action(label: tr("Choose Files…")) {
      navigation.show(.gallery(gallery))
      chooserRequests.post(())
    }
    notices.post(Notice(outcome, because: error, action: choose))
  }

  private func removeSpooledFiles(of plans: [ImportPlan]) async {
    await BlockingQueue.files.cleanUp { [importer] in importer.spool.removeFiles(of: plans) }
  }

  private func save(_ arrivals: [Arrival], of expansion: FolderExpansion, for drop: PendingDrop) {
    guard let container = drop.contents.source.dropContainer else { return drops.end(drop) }
    let destination = Destination(container, at: drop.contents.anchor(at: drop.placeholder.id))
    editor.perform(.add(arrivals, to: destination), preview: .placeholder, joining: drop.joining) {
      effect in
      if let effect { drop.contents.place(effect.pictures, at: drop.placeholder.id) }
      drops.end(drop)
      guard let effect else { return }
      drop.didSave(effect.pictures)
      if drop.contents.source.isFiltered { drop.contents.keptInView.formUnion(effect.pictures) }
      if drop.isCancelled {
        cancelImports(of: effect.pictures)
      } else {
        imports.claim(batchOf: effect.pictures.first, for: reporter, adding: expansion)
      }
    }
  }

  private func createGallery(
    named name: String?, at place: GalleryPlace, with plans: [ImportPlan]
  ) {
    editor.perform(.createGallery(name: name, at: place)) { effect in
      guard let gallery = effect?.gallery else { return }
      navigation.show(.gallery(gallery))
      guard !plans.isEmpty else { return }
      let drop = drops.begin(in: contents.contents(of: .gallery(gallery)))
      drop.joining = .creation(of: gallery)
      run(drop) { plans }
    }
  }

  /// Imports the collections among the files that the user gave, and returns the rest. It comes
  /// before folders are opened, so a file met inside one is never read as a collection.
  private func importCollections(among plans: [ImportPlan]) async throws -> [ImportPlan] {
    var rest: [ImportPlan] = []
    for plan in plans {
      let isExamined =
        plans.count <= Self.mostFilesExamined || !Titles.hasPictureExtension(plan.fileName ?? "")
      if isExamined, try await importIfCollection(plan) {
        await removeSpooledFiles(of: [plan])
      } else {
        rest.append(plan)
      }
    }
    return rest
  }

  /// True if the plan is for a collection, even one that could not be read.
  private func importIfCollection(_ plan: ImportPlan) async throws -> Bool {
    guard let file = importer.spool.localFile(of: plan) else { return false }
    guard try await !importIfForeign(plan) else { return true }
    do {
      let reader = CollectionReader(importer: importer)
      guard
        let galleries = try await reader.read(file.path, shownAs: file.shownAs, isExpected: false)
      else { return false }
      add(galleries)
    } catch let failure as ImportFailure {
      notices.post(Notice(notImported: failure))
    }
    return true
  }

  /// True if the plan is for another application's library.
  private func importIfForeign(_ plan: ImportPlan) async throws -> Bool {
    guard let source = try await ForeignSource.named(by: plan, in: importer.spool) else {
      return false
    }
    try await foreignImports.start(source) { [weak navigation] gallery, asBoard in
      if asBoard { navigation?.showBoard(gallery) } else { navigation?.open(gallery) }
    }
    return true
  }

  private func add(_ galleries: [ForeignGallery]) {
    editor.perform {
      try ForeignGallery.save(galleries, in: $0)
    } then: { effect in
      guard let gallery = effect?.gallery else { return }
      navigation.show(.gallery(gallery))
    }
  }
}
