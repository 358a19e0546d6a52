/// A collection's side of the drags that come over it: the gap, its cadence, and scrolling.
@MainActor
final class CollectionTarget: DropInteractionDelegate {
  /// The share of a cell's height, at its top and at its bottom, that counts as between cells.
  private static let edgeShare: Double = 0.16
  /// How far outside a cell a travelling pointer still counts as on it. It spans the spacing.
  private static let reach: Double = 9
  /// A fast pointer skips cells, so its path is sampled at this distance while it adds items.
  private static let pathStep: Double = 12

  private unowned let view: CollectionView
  private(set) var session: DropSession?
  let springLoader: SpringLoader

  private let cadence: Countdown
  private let rest: RestDetector
  private var scroller: AutoScroller = AutoScroller()
  private var proposal: DropProposal = DropProposal(.cancel)
  private var destination: DropDestination = DropDestination(before: nil, item: nil)
  private var gapAspectRatio: Float = 1
  /// Where the gap goes when the cadence fires.
  private var awaited: PresentationIndex?
  /// How many of the drag's items are hidden from their places.
  private var hiddenCount: Int = 0
  private var isUpdating: Bool = false
  /// The pointer's last position while it adds items to the drag. Nil at other times.
  private var lastTouched: Point?
  /// The cells that dropped previews are still flying to.
  private var landing: Set<SlotID> = []

  init(view: CollectionView) {
    self.view = view
    cadence = Countdown(clock: view.router.clock)
    rest = RestDetector(clock: view.router.clock)
    springLoader = SpringLoader(clock: view.router.clock)
    rest.didRest = { [weak self] in self?.contentDidMove() }
    springLoader.stateDidChange = { [weak view] in view?.needsDisplay() }
    springLoader.activate = { [weak view] id in
      if let view { view.dropDelegate?.collectionView(view, springLoad: id) }
    }
  }

  func dragState(of id: SlotID) -> CollectionCell.DragState? {
    if landing.contains(id) { return .landing }
    return receiver == id ? .dropTarget : nil
  }

  /// The item that the drop would go into.
  private var receiver: SlotID? { proposal.intent == .insertInto ? destination.item : nil }

  /// Updates the proposal after scrolling or new data has put other cells under the pointer. The
  /// toolkit sends no event for that.
  func contentDidMove() {
    if let session, !isUpdating { view.router.refresh(session) }
  }

  /// Clears the gap, the highlight, spring loading and auto-scrolling.
  func reset() {
    closeGap()
    proposal = DropProposal(.cancel)
    springLoader.hover(over: nil, at: .zero)
    scroller = AutoScroller()
    rest.reset()
    lastTouched = nil
    view.needsDisplay()
  }

  var isAutoScrolling: Bool {
    if scroller.direction < 0 { return view.scrollOffset > 0 }
    return scroller.direction > 0 && view.scrollOffset < view.contentHeight - view.height
  }

  func advanceAutoScroll(by seconds: Double) {
    if isAutoScrolling { view.scrollOffset += scroller.advance(by: seconds) }
  }

  // MARK: DropInteractionDelegate

  func dropInteraction(_ interaction: DropInteraction, canHandle session: DropSession) -> Bool {
    view.dropDelegate?.collectionView(view, canHandle: session) ?? false
  }

  func dropInteraction(_ interaction: DropInteraction, sessionDidEnter session: DropSession) {
    self.session = session
    view.dropDelegate?.collectionView(view, dropSessionDidEnter: session)
  }

  func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate session: DropSession)
    -> DropProposal
  {
    guard let delegate = view.dropDelegate else { return DropProposal(.cancel) }
    isUpdating = true
    defer { isUpdating = false }
    let drag: DragSession? = session.localDragSession
    if drag?.isKeyboardDriven != true {
      scroller.aim(at: session.location, viewHeight: view.height)
    }
    // Most motions need no redraw. The gap and the spring loader request their own.
    let highlighted: SlotID? = receiver
    defer {
      if receiver != highlighted || isAutoScrolling || drag?.isAddingItems == true {
        view.needsDisplay()
      }
    }
    if let drag, drag.isAddingItems, view.isSource(of: session) {
      return addItems(to: drag, at: session.location)
    }
    lastTouched = nil

    let grabbed: Slot? =
      view.isSource(of: session) ? drag?.origin.flatMap { view.slots[$0.grabbed] } : nil
    gapAspectRatio =
      grabbed?.aspectRatio ?? delegate.collectionView(view, gapAspectRatioFor: session)
    var index: PresentationIndex = resolveDestination(of: session)
    proposal = delegate.collectionView(
      view, dropSessionDidUpdate: session, destination: destination
    )
    .permitted(in: session)
    if !proposal.operation.transfersItems
      || (proposal.intent == .insertInto && destination.item == nil)
    {
      proposal.intent = .unspecified
    }

    if proposal.intent == .insertAt {
      if proposal.operation == .move, let grabbed, hiddenCount != session.itemCount {
        hiddenCount = session.itemCount
        view.hide(drag?.liftedSlots ?? LiftedSlots(), carrying: grabbed.id)
        index = resolveDestination(of: session)
      }
      moveGap(to: index)
    } else {
      closeGap()
    }
    let springTarget: SlotID? = destination.item.flatMap {
      delegate.collectionView(view, shouldSpringLoad: $0, with: session) ? $0 : nil
    }
    springLoader.hover(over: springTarget, at: session.location)
    return proposal
  }

  func dropInteraction(_ interaction: DropInteraction, sessionDidExit session: DropSession) {
    self.session = nil
    reset()
    view.dropDelegate?.collectionView(view, dropSessionDidExit: session)
  }

  func dropInteraction(_ interaction: DropInteraction, performDrop session: DropSession) {
    let coordinator = DropCoordinator(
      view: view, session: session, proposal: proposal, destination: destination,
      gapAspectRatio: gapAspectRatio)
    let wasAdding: Bool = lastTouched != nil
    self.session = nil
    reset()
    // While items are being added there is no gap to drop into, so a release moves nothing.
    if !wasAdding { view.dropDelegate?.collectionView(view, performDropWith: coordinator) }
    if coordinator.landings.isEmpty, view.isSource(of: session) {
      for item in session.localDragSession?.stack ?? [] {
        if let id = item.sourceID { coordinator.drop(item, toItem: id) }
      }
    }
    landing = coordinator.landingIDs
    interaction.landings = coordinator.landings
  }

  func dropInteraction(_ interaction: DropInteraction, concludeDrop session: DropSession) {
    landing = []
    view.needsDisplay()
  }

  func dropInteraction(_ interaction: DropInteraction, sessionDidEnd session: DropSession) {
    view.dropDelegate?.collectionView(view, dropSessionDidEnd: session)
  }

  // MARK: The gap

  /// Sets `destination`, and returns the gap's index for it.
  private func resolveDestination(of session: DropSession) -> PresentationIndex {
    let point: Point = view.contentPoint(session.location)
    let shown: Presentation = view.presentation
    let keyboardGap: Gap? = session.localDragSession?.isKeyboardDriven == true ? shown.gap : nil
    let index: PresentationIndex =
      keyboardGap?.index ?? view.layout.gapIndex(at: point, aspectRatio: gapAspectRatio)
    let item: SlotID? = cell(receiving: session)?.slot.flatMap {
      $0.isPlaceholder && !$0.isHeading ? nil : $0.id
    }
    destination = DropDestination(before: shown.slot(afterGapAt: index), item: item)
    return index
  }

  /// The cell that the pointer is on. Nil on the gap and between cells.
  private func cell(receiving session: DropSession) -> CollectionCell? {
    let waitsForRest: Bool =
      view.dropDelegate?.collectionView(view, gapWaitsForRestIn: session) ?? false
    if waitsForRest { rest.follow(session.location) }
    let reach: Double = waitsForRest ? Self.reach : 0
    guard let cell = view.cell(near: session.location, within: reach), cell.dragState != .gap
    else { return nil }
    if waitsForRest, !rest.isResting { return cell }
    let offCenter: Double = abs(view.contentPoint(session.location).y - cell.frame.center.y)
    return offCenter < cell.frame.height * (0.5 - Self.edgeShare) ? cell : nil
  }

  private func moveGap(to index: PresentationIndex) {
    let delay: Duration = view.reorderingCadence.delay
    if delay == .zero || index == view.presentation.gap?.index {
      stopWaiting()
      view.setGap(Gap(index: index, aspectRatio: gapAspectRatio))
    } else if index != awaited {
      awaited = index
      cadence.start(delay) { [weak self] in self?.cadenceDidFire() }
    }
  }

  private func cadenceDidFire() {
    // Reading `presentation` lays out data that changed meanwhile. That can change `awaited`, and
    // then this timer is out of date.
    let expected: PresentationIndex? = awaited
    guard let index = expected, index.value <= view.presentation.slots.count, awaited == expected
    else { return }
    awaited = nil
    view.setGap(Gap(index: index, aspectRatio: gapAspectRatio))
  }

  private func stopWaiting() {
    awaited = nil
    cadence.cancel()
  }

  private func closeGap() {
    stopWaiting()
    hiddenCount = 0
    view.restore()
  }

  private func addItems(to drag: DragSession, at point: Point) -> DropProposal {
    closeGap()
    let start: Point = lastTouched ?? point
    let steps = Int(start.distance(to: point) / Self.pathStep) + 1
    for step in 1...steps {
      let share = Double(step) / Double(steps)
      let touched = Point(
        x: start.x + (point.x - start.x) * share, y: start.y + (point.y - start.y) * share)
      drag.add(
        view.source.dragInteraction(view.dragInteraction, itemsForAddingTo: drag, at: touched))
    }
    lastTouched = point
    // X11 judges a release by the last proposal. With `cancel` here, it would refuse a drop that
    // follows the key's release without a motion between them.
    proposal = DropProposal(drag.allowsMoveOperation ? .move : .copy)
    return proposal
  }
}
