import GalleryModel
import Posix

/// A picture that was not added, because its gallery already has the same bytes.
package struct Duplicate: Equatable, Sendable {
  package let gallery: GalleryID
  package let kept: PictureID
  package let keptTitle: String
  package let dropped: PictureID
}

/// The writes that take a picture from `loading` to `ready`, `failed` or cancelled.
///
/// Those that end an import pass over a picture that is no longer pending, because it was cancelled
/// or a concurrent process loaded it first.
package struct ImportEdits {
  package enum Completion: Equatable, Sendable {
    case added(PictureID)
    /// Of equal pictures in one drop the first stays, whichever finished loading first, so the
    /// dropped one may be another than the one that has just loaded.
    case duplicate(Duplicate)
    /// The staged file has been removed, and nothing else done.
    case notPending
  }

  let library: Transaction

  private var pictures: PictureTable { library.pictures }

  /// Moves a loaded picture's file into the library, and makes the picture ready.
  package func complete(_ id: PictureID, with staged: StagedPicture) throws -> Completion {
    guard let gallery = try galleryOfPending(id) else {
      FileSystem.removeOrWarn(staged.file)
      return .notPending
    }
    let isNew = try !library.originals.contains(staged.original.sha256)
    try store(staged)
    if isNew, !staged.largerCopies.isEmpty {
      try library.metadata.setLargerCopies(staged.largerCopies, of: staged.original)
    }
    let isDescribed = try library.texts.isDescribed(id)
    let checksForTwin = !staged.allowsDuplicate && !isDescribed
    let twin =
      checksForTwin ? try pictures.holders(of: staged.original.sha256, in: gallery).first : nil
    var completion = Completion.added(id)
    if let twin {
      let replacesTwin =
        try library.imports.isInBatch(twin, after: id) && !library.texts.isDescribed(twin)
      let twinTitle = try library.texts[twin]?.title ?? ""
      let duplicate =
        replacesTwin
        ? Duplicate(gallery: gallery, kept: id, keptTitle: staged.title, dropped: twin)
        : Duplicate(gallery: gallery, kept: twin, keptTitle: twinTitle, dropped: id)
      try pictures.setLifecycle(.cancelled, of: duplicate.dropped, now: library.now)
      completion = .duplicate(duplicate)
    }
    // A known original may bring its tags back into sight.
    if !isNew { library.changed.hasTagChanges = true }
    let marks = try library.imports.marks(of: id)
    try makeReady(id, with: staged, keepingTitle: isDescribed)
    // No undo takes these back, so they do not overrule how the user has judged a picture.
    try library.markEdits.adopt(isNew ? marks : Marks(tags: marks.tags), for: id)
    // A file that is known does not bring back its own tags, which the user may have taken off.
    if isNew, staged.takesLabels { try library.markEdits.adopt(staged.metadata.marks, for: id) }
    return completion
  }

  /// Saves what was read from the file of an original that was unread.
  package func finishReading(_ original: Original, metadata: Metadata) throws {
    if try library.originals.markRead(original.sha256) { try update(original, metadata: metadata) }
  }

  /// Forgets that a larger copy of an original may be had.
  package func dismissLargerCopies(of original: Original) throws {
    try library.metadata.setLargerCopies([], of: original)
    try announceRepair(of: original)
  }

  /// Adds a loaded picture at the end of a gallery.
  package func append(_ staged: StagedPicture, to gallery: GalleryID) throws -> Completion {
    let arrival = Arrival(texts: PictureTexts(title: staged.title), plan: "")
    let id = try library.apply(.add([arrival], to: Destination(gallery))).pictures[0]
    let completion = try complete(id, with: staged)
    if case .duplicate = completion { try pictures.delete(id) }
    return completion
  }

  /// A loaded picture takes the place of another, as `Edit.replace` describes.
  package func replace(_ id: PictureID, with given: StagedPicture) throws -> Effect {
    guard let old = try pictures[id] else { return Effect() }
    var staged = given
    // The user's judgement passes on, and goes before the rating in the new file.
    if old.marks.stars > 0 || old.marks.flag != .unflagged { staged.metadata.rating = nil }
    guard case .added(let new) = try append(staged, to: old.gallery)
    else { return Effect() }
    return Effect([Effect(inverse: .trash([new])), try library.apply(.replace(id, with: new))])
  }

  /// The picture keeps its place, with the code of its `ImportError`. False if it was not pending.
  @discardableResult
  package func fail(_ id: PictureID, code: String) throws -> Bool {
    guard try galleryOfPending(id) != nil else { return false }
    try pictures.setFailed(id)
    try library.imports.setFailure(code: code, of: id)
    return true
  }

  /// The picture gives up its place, and no undo brings it back. False if it was not pending.
  @discardableResult
  package func cancel(_ id: PictureID) throws -> Bool {
    guard try galleryOfPending(id) != nil else { return false }
    try pictures.setLifecycle(.cancelled, of: id, now: library.now)
    return true
  }

  /// Makes a failed picture load again, unless it is in the trash.
  package func retry(_ id: PictureID) throws {
    guard let status = try pictures.status(of: id), status.state == .failed,
      status.lifecycle == .live
    else { return }
    try pictures.setLoading(id, now: library.now)
    try library.imports.reset(id)
  }

  /// Puts a fresh copy in the place of an original that is missing or damaged.
  package func repair(with staged: StagedPicture) throws {
    guard try library.originals.contains(staged.original.sha256) else {
      return FileSystem.removeOrWarn(staged.file)
    }
    try store(staged)
    try announceRepair(of: staged.original)
  }

  /// Puts an original's pictures into the change feed, so that their cells look at its file again.
  package func announceRepair(of original: Original) throws {
    for picture in try pictures.sharing(original: original.sha256) {
      library.changed.details.insert(picture.id.rawValue)
    }
  }

  /// Removes the files that crashes left in the staging directory over a day ago.
  package func removeStaleStagedFiles() throws {
    try FileSystem.removeEntries(of: library.location.staging, olderThan: .seconds(24 * 3600)) {
      try library.imports.needsSpooledFile(named: $0.name)
    }
  }

  func add(_ arrivals: [Arrival], to gallery: GalleryID, before anchor: Anchor?) throws -> Effect {
    let keys = try library.order.freeKeys(arrivals.count, in: gallery, before: anchor)
    let ids = try zip(arrivals, keys).map {
      try pictures.insertLoading(
        in: gallery, at: $1, aspectRatio: $0.aspectRatio, now: $0.addedAt ?? library.now)
    }
    guard let last = ids.last else { return Effect() }
    for (id, arrival) in zip(ids, arrivals) {
      try library.texts.save(arrival.texts, of: id, isDescribed: arrival.isDescribed)
      try library.imports.insert(arrival, as: id, lastOfBatch: last)
      if arrival.adjustments != .unchanged {
        try library.adjustments.save(arrival.adjustments, of: id)
      }
      if let placement = arrival.placement {
        _ = try library.boardEdits.place([.picture(id): placement], on: gallery)
      }
    }
    return Effect(inverse: .trash(ids), pictures: ids)
  }

  private func galleryOfPending(_ id: PictureID) throws -> GalleryID? {
    guard let status = try pictures.status(of: id) else { return nil }
    return status.state == .loading && status.lifecycle == .live ? status.gallery : nil
  }

  private func store(_ given: StagedPicture) throws {
    var staged = given
    let known = try library.originals[staged.original.sha256]
    // The same bytes may come under another extension, and must stay one file.
    if let known { staged.original.fileExtension = known.fileExtension }
    if staged.isTwin, let known, FileSystem.exists(library.location.path(of: known)) {
      try FileSystem.remove(staged.file)
    } else if try library.incomingFiles.moveIn(staged) {
      try announceRepair(of: staged.original)
    }
    if known == nil {
      try library.originals.save(staged.original)
      try library.metadata.save(staged.metadata, of: staged.original)
    } else if try library.originals.markRead(staged.original.sha256)
      || staged.sidecarMetadata != Metadata()
    {
      // What an earlier sidecar said is kept nowhere else, so only another sidecar may overrule it.
      let stored = try library.metadata[staged.original].laid(over: staged.metadata)
      let metadata = staged.sidecarMetadata.laid(over: stored)
      staged.original.facts.takenAt = metadata.taken
      try update(staged.original, metadata: metadata)
    }
    if let origin = staged.origin {
      try library.originals.setOrigin(origin, of: staged.original.sha256)
    }
  }

  private func update(_ original: Original, metadata: Metadata) throws {
    try library.originals.save(original)
    try library.metadata.save(metadata, of: original)
    try pictures.follow(original)
  }

  private func makeReady(_ id: PictureID, with staged: StagedPicture, keepingTitle: Bool) throws {
    let old = try library.texts[id]
    var texts = old ?? PictureTexts(title: staged.title)
    if !keepingTitle { texts.title = staged.title }
    if staged.takesLabels, texts.note.isEmpty { texts.note = staged.metadata.description ?? "" }
    texts.source = staged.source
    texts.page = staged.page
    if texts != old { try library.texts.save(texts, of: id, isDescribed: keepingTitle) }
    try pictures.setReady(id, with: staged.original)

    try library.imports.delete(id)
  }
}
