import DragDrop
import Observation

/// The viewer as a plain drag source and a plain drop target.
@MainActor @Observable
package final class ViewerDragDrop {
  package let dragInteraction: DragInteraction = DragInteraction()
  package let dropInteraction: DropInteraction = DropInteraction()
  /// What a drop would do, while a drag is over the viewer.
  package private(set) var hover: DropOperation?

  private let viewer: Viewer
  private let selection: SelectionModel
  private let details: PictureDetails
  private let handOuts: HandOuts
  private let replacing: ReplaceCommands

  init(
    viewer: Viewer, selection: SelectionModel, details: PictureDetails, handOuts: HandOuts,
    replacing: ReplaceCommands
  ) {
    self.viewer = viewer
    self.selection = selection
    self.details = details
    self.handOuts = handOuts
    self.replacing = replacing
    dragInteraction.delegate = self
    dropInteraction.delegate = self
  }
}

extension ViewerDragDrop: DragInteractionDelegate {
  /// A picture that is zoomed in gives no items, since dragging pans it.
  package func dragInteraction(_ interaction: DragInteraction, itemsForBeginning drag: DragSession)
    -> [DragItem]
  {
    guard let picture = viewer.picture, picture.original != nil, viewer.magnifier.isFitted,
      viewer.magnifier.frame.contains(drag.startLocation)
    else { return [] }
    let context = PictureDrag(drag, from: selection.contents, handOut: handOuts.begin())
    return [context.item(for: picture.id)]
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in drag: DragSession
  ) -> DragPreview? {
    let parameters = DragPreviewParameters(picture: viewer.picture?.original?.facts)
    return DragPreview(frame: viewer.magnifier.frame, parameters: parameters)
  }
}

extension ViewerDragDrop: DropInteractionDelegate {
  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    let operation = operation(for: drop)
    hover = operation
    return DropProposal(operation)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    hover = nil
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    hover = nil
    guard let old = viewer.current else { return }
    if let new = drop.pictureIDs.first {
      replacing.replace(old, with: new)
    } else {
      drop.loadOffer { [replacing] in await replacing.replace(old, withOffer: $0) }
    }
  }

  private func operation(for drop: DropSession) -> DropOperation {
    if drop.items.count == 1, drop.pictureIDs.first == viewer.current { return .cancel }
    guard drop.items.count <= 1, !selection.contents.source.holdsTrash else { return .forbidden }
    let state = drop.pictureIDs.first.flatMap { details[$0]?.state }
    return state == .loading || state == .failed ? .forbidden : .copy
  }
}
