import GalleryModel
import GalleryStore
import Localization
import Texts

/// Copies and moves pictures between galleries, and says what happened.
@MainActor
struct TransferCommands {
  let editor: WindowEditor
  let galleries: GalleryIndex
  let details: PictureDetails
  let reader: LibraryReader
  let notices: Inbox<Notice>

  /// `done` gets the pictures as they are in their new gallery.
  func send(
    _ transfer: Transfer, to destination: Destination, preview: Preview? = nil,

    then done: @escaping @MainActor ([PictureID]) -> Void = { _ in }
  ) {
    guard !transfer.ids.isEmpty else { return done([]) }
    editor.perform(preview: preview) { library in
      try transfer.apply(to: destination, in: library)
    } then: { effect in
      done(effect?.pictures ?? [])
      guard let effect, let gallery = destination.container.gallery ?? effect.gallery else {
        return
      }
      galleries.noteDestination(gallery)
      report(transfer, to: gallery, before: destination.anchor, effect: effect)
    }
  }

  private func report(
    _ transfer: Transfer, to gallery: GalleryID, before anchor: Anchor?, effect: Effect
  ) {
    let isReordering = transfer.moves && transfer.origin.gallery == gallery
    guard !isReordering else { return }
    let name = galleries[gallery]?.name.shortened(to: 30) ?? ""
    let pictures = details.name(of: transfer.ids)
    let count = transfer.ids.count
    let destination = Destination(gallery, at: anchor)
    if transfer.origin.holdsTrash {
      let text = tr(count, "\(pictures) restored to “\(name)”")
      notices.post(Notice(text, action: editor.undoAction(for: effect)))
    } else if !transfer.moves, effect.pictures.isEmpty {
      reportNoCopy(
        of: transfer, to: destination, text: tr(count, "\(pictures) already in “\(name)”"))
    } else if transfer.moves {
      let instead = insteadAction(transfer, to: gallery, before: anchor, effect: effect)
      notices.post(Notice(tr(count, "\(pictures) moved to “\(name)”"), action: instead))
    } else if transfer.isPile {
      let placed = effect.pictures.count
      let text = tr(placed, "{n} picture placed in “\(name)”.", "{n} pictures placed in “\(name)”.")
      let undo = effect.changedAnything ? editor.undoAction(for: effect) : nil
      post(text, addingWhatWasLeftOutOf: transfer, effect: effect, action: undo)
    } else {
      let copied = effect.pictures.count
      let text =
        copied == count
        ? tr(count, "\(pictures) copied to “\(name)”")
        : tr(copied, "{n} picture copied to “\(name)”.", "{n} pictures copied to “\(name)”.")
      let instead = insteadAction(transfer, to: gallery, before: anchor, effect: effect)
      post(text, addingWhatWasLeftOutOf: transfer, effect: effect, action: instead)
    }
  }

  private func post(
    _ text: String, addingWhatWasLeftOutOf transfer: Transfer, effect: Effect,
    action: Notice.Action?
  ) {
    let missing = transfer.ids.count - effect.pictures.count
    guard missing > 0 else { return notices.post(Notice(text, action: action)) }
    reader.read { [ids = transfer.ids] library in
      try library.pictures.all(Set(ids).subtracting(effect.pictures)).count { $0.state != .ready }
    } then: { unloaded in
      guard let unloaded else { return }
      let present = missing - unloaded
      let whole = sentences(
        text,
        present > 0 ? tr(present, "{n} was there already.", "{n} were there already.") : nil,
        unloaded > 0 ? tr(unloaded, "{n} had not loaded.") : nil)
      notices.post(Notice(whole, action: action))
    }
  }

  /// Offers a move in place of a copy, or a copy in place of a move.
  private func insteadAction(
    _ transfer: Transfer, to gallery: GalleryID, before anchor: Anchor?, effect: Effect
  )
    -> Notice.Action
  {
    var other = Transfer(
      transfer.ids, from: transfer.origin, moves: !transfer.moves, isPile: transfer.isPile)
    other.placing = transfer.placing
    return Notice.Action(label: other.moves ? tr("Move Instead") : tr("Copy Instead")) { [other] in
      editor.perform { library in
        // The inverse also removes a gallery that was made for the pictures, so that is restored.
        let undoing = try library.apply(.sequence([effect.inverse, .restoreGallery(gallery)]))
        return Effect([undoing, try other.apply(to: Destination(gallery, at: anchor), in: library)])
      }
    }
  }

  /// Says why nothing was copied: `text`, that the pictures are there already, or that none has loaded.
  private func reportNoCopy(of transfer: Transfer, to destination: Destination, text: String) {
    let addAnyway = Notice.Action(label: tr("Add Anyway")) {
      editor.perform { try transfer.apply(to: destination, allowsDuplicates: true, in: $0) }
    }
    reader.read { [ids = transfer.ids] library in
      try ids.contains { try library.pictures[$0]?.state == .ready }
    } then: { hasLoaded in
      guard let hasLoaded else { return }
      notices.post(
        hasLoaded
          ? Notice(text, action: addAnyway)
          : Notice(tr("Only pictures that have loaded can be copied")))
    }
  }
}
