import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Texts

/// Pictures on their way to a gallery, by drag, menu or paste.
struct Transfer {
  let ids: [PictureID]
  let origin: Scope
  let moves: Bool

  /// What comes out of the trash is always moved.
  init(_ ids: [PictureID], from origin: Scope, moves: Bool) {
    self.ids = ids
    self.origin = origin
    self.moves = moves || origin == .trash
  }

  /// Within a gallery a drag moves. Into another, or a new one, it copies unless Shift is held.
  @MainActor
  init?(_ drop: DropSession, to gallery: GalleryID?) {
    guard let origin = drop.pictureDrag?.origin else { return nil }
    self.init(
      drop.pictureIDs, from: origin,
      moves: origin == gallery.map(Scope.gallery) || drop.requestedOperation == .move)
  }

  var operation: DropOperation { moves ? .move : .copy }

  fileprivate func edit(
    to gallery: GalleryID, before anchor: PictureID?, allowsDuplicates: Bool = false
  ) -> Edit {
    guard moves else {
      return .copy(ids, to: gallery, before: anchor, allowsDuplicates: allowsDuplicates)
    }
    return .sequence([.move(ids, to: gallery, before: anchor), .restore(ids)])
  }
}

extension LibrarySession {
  /// `done` gets the pictures as they are in their new gallery.
  func send(
    _ transfer: Transfer, to gallery: GalleryID, before anchor: PictureID? = nil,
    then done: @escaping @MainActor ([PictureID]) -> Void = { _ in }
  ) {
    guard !transfer.ids.isEmpty else { return done([]) }
    perform(transfer.edit(to: gallery, before: anchor), previewedBy: nil) { [weak self] effect in
      done(effect?.pictures ?? [])
      if let effect { self?.report(transfer, to: gallery, before: anchor, effect: effect) }
    }
  }

  /// Makes a gallery and fills it, as one step.
  func send(_ transfer: Transfer, toNewGalleryBefore anchor: GalleryID?) {
    perform { [weak self] effect in
      guard let effect, let gallery = effect.gallery else { return }
      self?.report(transfer, to: gallery, before: nil, effect: effect)
    } _: { library in
      let made: Effect = try library.apply(.createGallery(name: nil, before: anchor))
      return Effect(
        [made]
          + (try made.gallery.map { [try library.apply(transfer.edit(to: $0, before: nil))] } ?? [])
      )
    }
  }

  private func reportNoCopy(of ids: [PictureID], ifLoaded notice: Notice) {
    library.submit { library, _ in
      try library.pictures(ids).contains { $0.state == .ready }
    } then: { [self] isLoaded in
      do {
        notify(
          try isLoaded.get() ? notice : Notice(tr("Only pictures that have loaded can be copied")))
      } catch {
        details.didFail(error)
      }
    }
  }

  /// Says what happened, and offers the other of copying and moving.
  private func report(
    _ transfer: Transfer, to gallery: GalleryID, before anchor: PictureID?, effect: Effect
  ) {
    guard let first = transfer.ids.first, transfer.origin != .gallery(gallery) || !transfer.moves
    else { return }
    let (name, count): (String, Int) = (
      self.gallery(gallery)?.name.shortened(to: 30) ?? "", transfer.ids.count
    )
    let what: String = subject(count: transfer.ids.count, first: first)
    guard transfer.origin != .trash else {
      return notify(
        Notice(tr(count, "\(what) restored to “\(name)”"), action: undoAction(for: effect)))
    }
    guard transfer.moves || !effect.pictures.isEmpty else {
      let again: Edit = transfer.edit(to: gallery, before: anchor, allowsDuplicates: true)
      return reportNoCopy(
        of: transfer.ids,
        ifLoaded: Notice(
          tr(count, "\(what) already in “\(name)”"),
          action: Notice.Action(label: tr("Add Anyway")) { [weak self] in self?.perform(again) }))
    }
    let left: Int = transfer.moves ? 0 : transfer.ids.count - effect.pictures.count
    let text: String =
      transfer.moves
      ? tr(count, "\(what) moved to “\(name)”")
      : left == 0
        ? tr(count, "\(what) copied to “\(name)”")
        : tr(count - left, "\(pictureCount(count - left)) copied to “\(name)”") + ", "
          + tr(left, "{n} already there or not loaded")
    let other = Transfer(transfer.ids, from: transfer.origin, moves: !transfer.moves)
    // A gallery that was made for them is taken back with the rest, and is needed again.
    let instead: Edit = .sequence([
      effect.inverse, .restoreGallery(gallery), other.edit(to: gallery, before: anchor),
    ])
    notify(
      Notice(
        text,
        action: Notice.Action(label: other.moves ? tr("Move Instead") : tr("Copy Instead")) {
          [weak self] in
          self?.perform(instead)
        }))
  }
}
