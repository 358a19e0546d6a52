import DragDrop
import GalleryModel
import GalleryStore
import Importing
import Localization

/// One picture of a grid, shown large. It is a plain drag source and a plain drop target.
@MainActor
package final class Viewer {
  private static let slideDuration: Duration = .seconds(4)

  package let grid: Grid
  package let didChange: ChangeSignal = ChangeSignal()
  package let dragInteraction: DragInteraction = DragInteraction()
  package let dropInteraction: DropInteraction = DropInteraction()

  /// Nil while it is closed.
  package private(set) var current: PictureID?
  package private(set) var isPlaying: Bool = false
  /// What a drop would do, while a drag is over it.
  package private(set) var hover: DropOperation? {
    didSet { if hover != oldValue { didChange.send() } }
  }

  package var magnifier: Magnifier = Magnifier() {
    didSet { if magnifier != oldValue { didChange.send() } }
  }

  private let countdown: Countdown
  private var scope: Scope?
  private var session: LibrarySession { grid.session }

  package init(grid: Grid, clock: any DragClock = SystemDragClock()) {
    self.grid = grid
    countdown = Countdown(clock: clock)
    (dragInteraction.delegate, dropInteraction.delegate) = (self, self)
    grid.open = { [weak self] in self?.open($0) }
    grid.didChange.observe(self) { $0.followGrid() }
  }

  package var picture: Picture? { current.flatMap { session.details[$0] } }

  /// The picture before or after, in the gallery's order.
  package func neighbor(_ step: Int) -> PictureID? {
    let slots: [Slot] = grid.contents.slots.slots
    guard let position = current.flatMap({ grid.contents.slots.position(of: $0.slot) }) else {
      return nil
    }
    return
      (step < 0
      ? slots[..<position].last { !$0.isPlaceholder }
      : slots[(position + 1)...].first { !$0.isPlaceholder })?.id.picture
  }

  package func open(_ id: PictureID) {
    guard grid.contents.slots[id.slot]?.isPlaceholder == false else { return }
    (current, scope) = (id, grid.contents.scope)
    // The grid's commands act on its selection, and it is then in view when the viewer closes.
    grid.selection = Selection([id])
    grid.collection.reveal(id.slot)
    magnifier.fit()
    if isPlaying { countdown.start(Self.slideDuration) { [weak self] in self?.advance() } }
    didChange.send()
  }

  package func close() {
    current = nil
    setPlaying(false)
  }

  package func go(_ move: CursorMove) {
    let items: [SlotID] = move == .start || move == .end ? grid.contents.slots.itemIDs : []
    let target: PictureID? =
      switch move {
      case .start: items.first?.picture
      case .end: items.last?.picture
      case .previous, .up, .pageUp: neighbor(-1)
      case .next, .down, .pageDown: neighbor(1)
      }
    if let target { open(target) }
  }

  /// A slideshow starts at the open or selected picture, or the first, and goes round.
  package func setPlaying(_ plays: Bool) {
    countdown.cancel()
    isPlaying = plays
    if plays,
      let start = current ?? grid.selectedIDs.first ?? grid.contents.slots.itemIDs.first?.picture
    {
      open(start)
    }
    isPlaying = plays && current != nil
    didChange.send()
  }

  private func advance() {
    go(neighbor(1) == nil ? .start : .next)
  }

  /// It follows the cursor when its picture is trashed or an undo reveals another.
  private func followGrid() {
    guard let current else { return }
    guard grid.contents.scope == scope, let cursor = grid.selection.cursor,
      grid.contents.slots[cursor.slot]?.isPlaceholder == false
    else { return close() }
    if cursor != current { open(cursor) }
  }
}

extension Viewer: DragInteractionDelegate {
  /// A drag pans a picture that is zoomed in.
  package func dragInteraction(_ interaction: DragInteraction, itemsForBeginning drag: DragSession)
    -> [DragItem]
  {
    guard let picture, let original = picture.original, magnifier.isFitted,
      magnifier.frame.contains(drag.startLocation)
    else { return [] }
    let context = PictureDrag(from: grid.contents.scope, session: session)
    drag.localContext = context
    return [context.item(for: picture.id, withBytesOf: original)]
  }

  package func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in drag: DragSession
  ) -> DragPreview? {
    DragPreview(
      frame: magnifier.frame,
      parameters: DragPreviewParameters(
        cornerRadius: Grid.cornerRadius, backgroundColor: picture?.original?.facts.backdropColor))
  }
}

extension Viewer: DropInteractionDelegate {
  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    let isOwn: Bool = drop.items.count == 1 && drop.pictureIDs.first == current
    let isUnfit: Bool =
      drop.items.count > 1
      || drop.pictureIDs.contains { session.details[$0]?.state ?? .ready != .ready }
    let operation: DropOperation =
      isOwn ? .cancel : isUnfit || grid.contents.scope == .trash ? .forbidden : .copy
    hover = operation
    return DropProposal(operation)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    hover = nil
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    hover = nil
    guard let old = current else { return }
    if let new = drop.pictureIDs.first {
      return replace(old) { try $0.apply(.replace(old, with: new)) }
    }
    drop.loadOffer { [self] offer in
      do {
        let plans: [ImportPlan] = try await session.imports.plans(in: offer, named: tr("the drop"))
          .plans
        let task: Task<Void, Never> = Task { await replace(old, with: plans) }
        guard plans.count == 1, plans[0].host != nil else { return }
        session.notify(
          Notice(
            tr("Downloading the new picture…"),
            action: Notice.Action(label: tr("Cancel")) { task.cancel() }))
      } catch {
        session.notify(Notice(tr("The picture was not replaced"), because: error))
      }
    }
  }

  /// The old picture is touched only once the new one is whole.
  private func replace(_ old: PictureID, with plans: [ImportPlan]) async {
    let importer: Importer = session.imports.importer
    do {
      guard plans.count == 1, var plan = plans.first else {
        throw Refusal(tr("only one picture can take its place"))
      }
      plan.allowsDuplicate = true
      let staged: StagedPicture = try await importer.load(plan, priority: .visible)
      replace(old) { try $0.replace(old, with: staged) }
    } catch is CancellationError {
      session.notify(Notice(tr("The picture was not replaced")))
    } catch {
      session.notify(
        Notice(
          tr("The picture was not replaced"),
          because: plans.count == 1
            ? ImportFailure(label: plans[0].label, error: error) : error))
    }
    session.library.submit { _, _ in
      for plan in plans { importer.removeSpooledFiles(of: plan) }
    } then: { _ in
    }
  }

  private func replace(_ old: PictureID, _ work: @escaping @Sendable (Library) throws -> Effect) {
    let isShown: Bool = current == old
    session.perform { [weak self, session] effect in
      guard let effect, let new = effect.pictures.first else { return }
      if isShown { self?.open(new) }
      session.notify(
        Notice(
          tr("Picture replaced. The old one is in the trash."),
          action: session.undoAction(for: effect))
      )
    } _: {
      try work($0)
    }
  }
}
