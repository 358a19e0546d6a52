import DragDrop
import GalleryModel
import Observation

/// The shelf as a pile in a window's corner: a destination that gathers pictures, and a source that
/// carries them all.
@MainActor @Observable
package final class ShelfPile {
  package enum State {
    case hidden
    case resting
    /// A drag that it would take has begun.
    case inviting
    case hovered
    /// Dropped pictures are on their way into it.
    case receiving
    /// The pile itself is being dragged.
    case lifted
  }

  /// The length of the view's sides.
  package static let side: Double = 116
  /// Where the pictures lie in the view, below its label.
  package static let area: Rect = Rect(x: 18, y: 38, width: 80, height: 64)
  private static let depth: Int = 3

  package let shelf: Shelf
  package let dragInteraction: DragInteraction = DragInteraction()
  package let dropInteraction: DropInteraction = DropInteraction()

  private let commands: ShelfCommands
  private let viewer: Viewer
  private let handOuts: HandOuts
  private let router: DragDropRouter
  private var isHovered: Bool = false
  private var isLanding: Bool = false
  private var unsavedDrops: Int = 0

  init(commands: ShelfCommands, viewer: Viewer, handOuts: HandOuts, router: DragDropRouter) {
    shelf = commands.shelf
    self.commands = commands
    self.viewer = viewer
    self.handOuts = handOuts
    self.router = router
    dragInteraction.delegate = self
    dropInteraction.delegate = self
  }

  package var state: State {
    if isHovered { return .hovered }
    if let drag = router.activeDrag, !drag.isKeyboardDriven, let drop = drag.dropSession {
      if drag.source === dragInteraction { return .lifted }
      // It would lie on the last of the compared pictures.
      if takes(drop), viewer.comparison == nil { return .inviting }
    }
    if isLanding || unsavedDrops > 0 { return .receiving }
    let isInTheWay = viewer.current != nil || commands.navigation.source == .shelf
    return shelf.count == 0 || isInTheWay ? .hidden : .resting
  }

  /// The pictures that show, from the top down.
  package var topImages: [AdjustedImage] {
    let ids = shelf.first(Self.depth)
    commands.details.prefetch(ids)
    return ids.compactMap(image)
  }

  package static func frame(of facts: PictureFacts?) -> Rect {
    area.fitting(aspectRatio: min(max(Double(facts?.aspectRatio ?? 1), 0.4), 2.5))
  }

  package func image(of id: PictureID) -> AdjustedImage? { commands.details[id]?.image }

  private func takes(_ drop: DropSession) -> Bool {
    guard let origin = drop.pictureDrag?.origin else { return false }
    return !origin.holdsTrash && origin != .shelf
  }
}

extension ShelfPile: DragInteractionDelegate {
  package func dragInteraction(_ interaction: DragInteraction, itemsForBeginning drag: DragSession)
    -> [DragItem]
  {
    shelf.ids.map(PictureDrag(drag, from: shelf.contents, handOut: handOuts.begin()).item)
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in drag: DragSession
  ) -> DragPreview? {
    guard drag.stack.count < Self.depth else { return nil }
    let facts = item.sourceID?.picture.flatMap(image)?.facts
    return DragPreview(
      frame: Self.frame(of: facts), parameters: DragPreviewParameters(picture: facts))
  }
}

extension ShelfPile: DropInteractionDelegate {
  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    isHovered = takes(drop)
    if isHovered { return DropProposal(.copy, prefersFullSizePreview: false) }
    return DropProposal(drop.pictureDrag?.origin == .shelf ? .cancel : .forbidden)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    isHovered = false
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    isHovered = false
    isLanding = true
    unsavedDrops += 1
    commands.add(drop.pictureIDs) { [weak self] in self?.unsavedDrops -= 1 }
  }

  package func dropInteraction(_ interaction: DropInteraction, frameForDropping item: DragItem)
    -> Rect?
  {
    Self.area
  }

  package func dropInteraction(_ interaction: DropInteraction, concludeDrop drop: DropSession) {
    isLanding = false
  }
}
