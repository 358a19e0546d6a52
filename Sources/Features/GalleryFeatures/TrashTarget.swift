import DragDrop

/// The trash as a destination: it takes Salon's own pictures and galleries, and forbids everything else.
@MainActor
package final class TrashTarget: DropInteractionDelegate {
  package enum State: Equatable {
    case resting
    /// A drag that it would take has begun.
    case inviting
    /// With the number of pictures, or nil for a gallery.
    case hovered(count: Int?)
    case forbidding
    /// The pictures are shrinking into it.
    case swallowing
  }

  package let interaction: DropInteraction = DropInteraction()
  package let didChange: ChangeSignal = ChangeSignal()
  /// Where the icon is, in the drop zone's coordinates.
  package var iconFrame: @MainActor () -> Rect? = { nil }

  private let session: LibrarySession
  private var engaged: State? {
    didSet { if engaged != oldValue { didChange.send() } }
  }

  package init(session: LibrarySession) {
    self.session = session
    interaction.delegate = self
    session.router.activeDragDidChange.observe(self) { $0.didChange.send() }
  }

  package var state: State {
    if let engaged { return engaged }
    guard let drag = session.router.activeDrag, !drag.isKeyboardDriven, let drop = drag.dropSession
    else { return .resting }
    return takes(drop) ? .inviting : .resting
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    engaged =
      takes(drop) ? .hovered(count: drop.galleryID == nil ? drop.items.count : nil) : .forbidding
    return DropProposal(takes(drop) ? .move : .forbidden, prefersFullSizePreview: false)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    engaged = nil
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    engaged = .swallowing
    if let gallery = drop.galleryID {
      session.trashGallery(gallery)
    } else {
      session.trash(drop.pictureIDs)
    }
  }

  package func dropInteraction(_ interaction: DropInteraction, frameForDropping item: DragItem)
    -> Rect?
  {
    iconFrame()
  }

  package func dropInteraction(_ interaction: DropInteraction, concludeDrop drop: DropSession) {
    engaged = nil
  }

  private func takes(_ drop: DropSession) -> Bool {
    drop.galleryID != nil || drop.pictureDrag.map { $0.origin != .trash } == true
  }
}
