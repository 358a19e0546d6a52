import GalleryModel
import Localization
import PixelGeometry

/// Turns, flips, crops and reverts pictures. Those that have not loaded are passed over.
@MainActor
package struct AdjustCommands {
  let editor: WindowEditor
  let selection: SelectionModel
  let study: Study
  let details: PictureDetails
  let notices: Inbox<Notice>
  let announcements: Inbox<String>

  /// Turns or flips the selection as it is seen on the screen.
  package func turn(_ seen: Orientation) {
    let ids = keptInView(selection.orderedIDs)
    let name = details.name(of: ids)
    editor.perform(.adjust(ids, .turn(study.turn(lookingLike: seen)))) { effect in
      guard effect?.changedAnything == true else { return }
      announcements.post(seen.isMirrored ? tr("Flipped \(name)") : tr("Turned \(name)"))
    }
  }

  package func revert() {
    editor.perform(.adjust(keptInView(selection.orderedIDs), .revert)) { effect in
      guard let effect else { return }
      guard effect.changedAnything else {
        return notices.post(Notice(tr("There are no adjustments to revert.")))
      }
      let text = tr(effect.pictures.count, "\(details.name(of: effect.pictures)) reverted")
      notices.post(Notice(text, action: editor.undoAction(for: effect)))
    }
  }

  /// `done` is called whether or not it was saved.
  func crop(_ id: PictureID, to area: PixelArea, then done: @escaping @MainActor () -> Void) {
    editor.perform(.adjust(keptInView([id]), .crop(area))) { _ in done() }
  }

  /// A new shape must not take a picture out of a filter between two turns.
  private func keptInView(_ ids: [PictureID]) -> [PictureID] {
    if !selection.contents.source.isWholeGallery { selection.contents.keptInView.formUnion(ids) }
    return ids
  }
}
