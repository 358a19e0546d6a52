import Boards
import DragDrop
import GalleryModel
import Localization
import Observation
import Texts

/// What a drop on a board means.
@MainActor @Observable
package final class BoardDropTarget: DropInteractionDelegate {
  /// The width of the edges in which a resting drag pans, as a share of the grid's.
  private static let edgeShare: Double = 0.35
  /// In points a second.
  private static let topSpeed: Double = 1200

  package let interaction: DropInteraction = DropInteraction()
  /// Whether a drag is in an edge of the view, and wants `pan` called for each frame.
  package private(set) var isAtEdge: Bool = false

  private let source: BoardDragSource
  private let landing: BoardLanding
  private let intake: DropIntake
  private let marks: MarkCommands
  private let hint: DropHint
  private let preferences: Preferences
  private let router: DragDropRouter
  @ObservationIgnored private var hovering: DropSession?
  @ObservationIgnored private var scrollers: (across: AutoScroller, down: AutoScroller) = (
    AutoScroller(), AutoScroller()
  )

  init(
    source: BoardDragSource, landing: BoardLanding, intake: DropIntake, marks: MarkCommands,
    hint: DropHint,
    preferences: Preferences, router: DragDropRouter
  ) {
    self.source = source
    self.landing = landing
    self.intake = intake
    self.marks = marks
    self.hint = hint
    self.preferences = preferences
    self.router = router
    interaction.delegate = self
  }

  private var commands: BoardCommands { landing.commands }
  private var shown: ShownBoard { commands.shown }
  private var contents: GalleryContents { landing.navigation.contents }

  package func pan(for seconds: Double) {
    guard let hovering else { return }
    let most = Self.topSpeed * seconds
    let steps = [scrollers.across.advance(by: seconds), scrollers.down.advance(by: seconds)].map {
      min(max($0, -most), most)
    }
    guard steps != [0, 0] else { return }
    commands.camera.pan(by: Point(x: -steps[0], y: -steps[1]))
    router.refresh(hovering)
  }

  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures || drop.tag != nil || drop.localDragSession?.source === source.interaction
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    guard shown.restingScene != nil, shown.board?.content?.isTooLarge == false else {
      return DropProposal(.forbidden)
    }
    follow(drop)
    if let move = move(of: drop) {
      shown.gesture = move.gesture
      hint.show(move.hint)
      var proposal = DropProposal(.move)
      proposal.hidesPreview = true
      return proposal
    }
    if let tag = drop.tag {
      hint.show(tagging: targets(ofTagAt: drop.location), with: tag)
      return DropProposal(hint.pictures.isEmpty ? .cancel : .copy)
    }
    guard drop.mayHoldPictures else { return DropProposal(.forbidden) }
    guard let container = contents.source.dropContainer else {
      hint.show(tr("A smart gallery holds only what its query finds"))
      return DropProposal(.forbidden)
    }
    shown.gesture.landing = landing.rect(at: drop.location)
    shown.gesture.target = landing.section(at: drop.location)
    return DropProposal(Transfer(drop, to: container)?.operation ?? .copy)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    leave()
    shown.gesture.lifted = Set(load(of: drop)?.items.map(\.key) ?? [])
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    leave()
    if let move = move(of: drop) {
      commands.commit(move.gesture.change, and: regrouping(of: move))
    } else if let tag = drop.tag {
      marks.tag(contents.ordered(targets(ofTagAt: drop.location)), with: tag.name)
    } else if let transfer = contents.source.dropContainer.flatMap({ Transfer(drop, to: $0) }) {
      landing.receive(transfer, at: drop.location)
    } else {
      let pending = landing.beginDrop(at: drop.location)
      drop.loadOffer { [intake] in await intake.read($0, for: pending) }
    }
  }

  /// Nil unless the drag began on this very board.
  private func load(of drop: DropSession) -> BoardDragSource.Load? {
    let isOwn =
      drop.localDragSession?.source === source.interaction
      && source.load?.gallery == shown.board?.gallery
    return isOwn ? source.load : nil
  }

  private func move(of drop: DropSession) -> BoardMove? {
    guard let load = load(of: drop), let scene = shown.restingScene else { return nil }
    return BoardMove(
      load, to: drop.location, in: scene, camera: commands.camera, snaps: preferences.snapsOnBoards,
      regroups: drop.requestedOperation == .move)
  }

  private func regrouping(of move: BoardMove) -> Edit {
    guard let (pictures, section) = move.regrouping, let gallery = contents.source.gallery else {
      return .nothing
    }
    return .move(
      contents.ordered(PictureSet(pictures)),
      to: Destination(gallery, at: contents.end(of: section)))
  }

  /// A tag goes to the picture under the pointer, or to the whole selection if that is in it.
  private func targets(ofTagAt point: Point) -> PictureSet {
    guard let id = shown.scene.item(at: commands.camera.boardPoint(point))?.key.picture else {
      return []
    }
    return commands.selection.pictures.contains(id) ? commands.selection.pictures : [id]
  }

  private func follow(_ drop: DropSession) {
    hovering = drop
    let (point, view) = (drop.location * (1 / Self.edgeShare), commands.camera.bounds)
    scrollers.across.aim(at: Point(x: point.y, y: point.x), viewHeight: view.width / Self.edgeShare)
    scrollers.down.aim(at: point, viewHeight: view.height / Self.edgeShare)
    let isNear = scrollers.across.direction != 0 || scrollers.down.direction != 0
    if isNear != isAtEdge { isAtEdge = isNear }
  }

  private func leave() {
    hovering = nil
    scrollers = (AutoScroller(), AutoScroller())
    isAtEdge = false
    hint.show(nil)
    shown.gesture = ShownBoard.Gesture()
  }
}
