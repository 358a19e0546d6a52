import DragDrop
import GalleryModel
import Observation

/// The viewer as a plain drag source and a plain drop target. A drop replaces the one picture, and
/// swaps two that are compared.
@MainActor @Observable
package final class ViewerDragDrop {
  package let dragInteraction: DragInteraction = DragInteraction()
  package let dropInteraction: DropInteraction = DropInteraction()
  /// What a drop would do, and to which picture, while a drag is over the viewer.
  package private(set) var hover: (operation: DropOperation, picture: PictureID?)?

  /// Where a swapped picture flies to.
  @ObservationIgnored private var landing: Rect?
  private let viewer: Viewer
  private let layout: ViewerLayout
  private let input: ViewerInput
  private let selection: SelectionModel
  private let handOuts: HandOuts
  private let replacing: ReplaceCommands
  private let pictures: PictureCommands

  init(
    viewer: Viewer, layout: ViewerLayout, input: ViewerInput, selection: SelectionModel,
    handOuts: HandOuts, replacing: ReplaceCommands, pictures: PictureCommands
  ) {
    self.viewer = viewer
    self.layout = layout
    self.input = input
    self.selection = selection
    self.handOuts = handOuts
    self.replacing = replacing
    self.pictures = pictures
    dragInteraction.delegate = self
    dropInteraction.delegate = self
  }
}

extension ViewerDragDrop: DragInteractionDelegate {
  /// A picture that is zoomed in is dragged only by its label, since dragging the picture pans it.
  package func dragInteraction(_ interaction: DragInteraction, itemsForBeginning drag: DragSession)
    -> [DragItem]
  {
    let point = drag.startLocation
    guard !input.hasTool, let pane = layout.pane(at: point), pane.image != nil else { return [] }
    let isOnPicture = pane.magnifier.isFitted && pane.magnifier.frame.contains(point)
    let isOnLabel =
      viewer.comparison != nil && ViewerLayout.Pane.label(under: pane.visibleFrame).contains(point)
    guard isOnPicture || isOnLabel else { return [] }
    return [
      PictureDrag(drag, from: selection.contents, handOut: handOuts.begin()).item(for: pane.id)
    ]
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in drag: DragSession
  ) -> DragPreview? {
    guard let pane = layout.pane(at: drag.startLocation), let facts = pane.image?.facts else {
      return nil
    }
    return DragPreview(
      frame: Self.fittedFrame(of: pane), parameters: DragPreviewParameters(picture: facts))
  }

  private static func fittedFrame(of pane: ViewerLayout.Pane) -> Rect {
    var magnifier = pane.magnifier
    magnifier.fit()
    return magnifier.frame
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
    let target = layout.pane(at: drop.location)?.id
    let operation = viewer.comparison == nil ? replacement(by: drop) : swap(of: drop, with: target)
    if hover?.operation != operation || hover?.picture != target { hover = (operation, target) }
    return DropProposal(operation)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    hover = nil
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    hover = nil
    let pane = layout.pane(at: drop.location)
    landing = viewer.comparison == nil ? nil : pane.map(Self.fittedFrame)
    guard let old = pane?.id ?? viewer.current else { return }
    guard let new = drop.firstPictureID else {
      drop.loadOffer { [replacing] in await replacing.replace(old, withOffer: $0) }
      return
    }
    if viewer.comparison == nil {
      replacing.replace(old, with: new)
    } else {
      pictures.swap(old, new)
    }
  }

  package func dropInteraction(_ interaction: DropInteraction, frameForDropping item: DragItem)
    -> Rect?
  {
    landing
  }

  private func replacement(by drop: DropSession) -> DropOperation {
    if drop.itemCount == 1, drop.firstPictureID == viewer.current { return .cancel }
    guard drop.itemCount <= 1, !selection.contents.source.holdsTrash else { return .forbidden }
    let state = drop.firstPictureID.flatMap { pictures.details[$0]?.state }
    return state == .loading || state == .failed ? .forbidden : .copy
  }

  private func swap(of drop: DropSession, with target: PictureID?) -> DropOperation {
    guard drop.localDragSession?.source === dragInteraction else { return .forbidden }
    guard let target, target != drop.firstPictureID else { return .cancel }
    return selection.contents.canReorder ? .move : .forbidden
  }
}
