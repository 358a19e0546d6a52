import Observation

/// Turns a toolkit's irregular events into the callbacks that the delegates are promised.
///
/// A process has one router. Events that are late, doubled or for a finished session are
/// ignored, and any of them may be sent from inside another.
@MainActor
public final class DragDropRouter {
  /// Makes `activeDrag` observable without adding a conformance to the router's public API.
  @Observable
  fileprivate final class ObservedState {
    var activeDrag: DragSession?
  }

  public weak var animator: (any DragAnimator)?
  /// The drag that began in this process, from its beginning to its release.
  public private(set) var activeDrag: DragSession? {
    get { observed.activeDrag }
    set { observed.activeDrag = newValue }
  }

  let clock: any DragClock
  private let observed: ObservedState = ObservedState()
  /// Ends the drag whose previews are still landing.
  private var finishLanding: (@MainActor () -> Void)?

  public init(clock: any DragClock = SystemDragClock()) {
    self.clock = clock
  }

  // MARK: The source's events

  /// The drag that would start at a point, if any. Nothing happens until it is given to `begin`.
  public func prepareDrag(from source: DragInteraction, at point: Point) -> DragSession? {
    let session = DragSession(source: source, startLocation: point)
    guard let delegate = source.delegate else { return nil }
    session.add(delegate.dragInteraction(source, itemsForBeginning: session))
    guard !session.madeItems.isEmpty else { return nil }
    session.allowsMoveOperation = delegate.dragInteraction(
      source, sessionAllowsMoveOperation: session)
    session.isRestrictedToDraggingApplication = delegate.dragInteraction(
      source, sessionIsRestrictedToDraggingApplication: session)
    return session
  }

  public func begin(_ drag: DragSession) {
    guard drag.phase == .prepared else { return }
    if let activeDrag { end(activeDrag, with: .cancel) }
    finishLanding?()
    drag.phase = .dragging
    drag.dropSession = DropSession(local: drag)
    activeDrag = drag
    drag.source.delegate?.dragInteraction(drag.source, sessionWillBegin: drag)
  }

  /// The drag ended without a drop in this process: it was cancelled, or another application took it.
  public func end(_ drag: DragSession, with operation: DropOperation) {
    guard drag.phase == .dragging, let drop = drag.dropSession else { return }
    close(drop)
    let source: DragInteraction = drag.source
    let returns: [Landing] = drag.stack.map { item in
      Landing(
        item: item, view: source.view,
        frame: { source.delegate?.dragInteraction(source, frameForCancelling: item) },
        vanishes: false)
    }
    land(drag, with: operation, on: operation.transfersItems ? [] : returns) {}
  }

  /// While this is on, a collection adds each item that the pointer touches to the active drag.
  public func setAddingItems(_ isAdding: Bool) {
    guard let drag = activeDrag, drag.isAddingItems != isAdding else { return }
    drag.isAddingItems = isAdding
    if let drop = drag.dropSession { refresh(drop) }
  }

  /// Another finger tapped a point in the source, while the drag was prepared or under way.
  public func addItems(to drag: DragSession, at point: Point) {
    guard drag.phase == .prepared || drag.phase == .dragging, let delegate = drag.source.delegate
    else { return }
    drag.add(delegate.dragInteraction(drag.source, itemsForAddingTo: drag, at: point))
    if let drop = drag.dropSession { refresh(drop) }
  }

  // MARK: The destination's events

  /// The pointer is at a point in a destination. Returns what a release would do.
  @discardableResult
  public func update(_ drop: DropSession, over target: DropInteraction, at point: Point)
    -> DropOperation
  {
    guard !drop.isOver else { return .cancel }
    if let previous = drop.current, previous !== target { exit(drop, from: previous) }
    drop.location = point
    guard let delegate = target.delegate, !drop.refusing.contains(where: { $0 === target }) else {
      return .cancel
    }
    if drop.current == nil {
      guard delegate.dropInteraction(target, canHandle: drop) else {
        drop.refusing.append(target)
        return .cancel
      }
      drop.current = target
      if !drop.entered.contains(where: { $0 === target }) { drop.entered.append(target) }
      delegate.dropInteraction(target, sessionDidEnter: drop)
    }
    let proposal: DropProposal = delegate.dropInteraction(target, sessionDidUpdate: drop)
      .permitted(in: drop)
    guard !drop.isOver else { return .cancel }
    if let drag = drop.localDragSession { animator?.update(drag, proposal: proposal) }
    return proposal.operation
  }

  /// The pointer left a destination.
  public func exit(_ drop: DropSession, from target: DropInteraction) {
    guard drop.current === target else { return }
    drop.current = nil
    target.delegate?.dropInteraction(target, sessionDidExit: drop)
    if let drag = drop.localDragSession { animator?.update(drag, proposal: DropProposal(.cancel)) }
  }

  /// The pointer was released. `finish` is called exactly once, with whether the drop was taken:
  /// at once, or when the destination has read the data.
  public func perform(
    _ drop: DropSession, on target: DropInteraction, at point: Point,
    finish: @escaping @MainActor (_ accepted: Bool) -> Void
  ) {
    // The destination is asked again, because the toolkit's last answer may be out of date.
    let operation: DropOperation = update(drop, over: target, at: point)
    guard operation.transfersItems, let delegate = target.delegate else {
      if let drag = drop.localDragSession { end(drag, with: operation) } else { end(drop) }
      return finish(false)
    }
    drop.isOver = true
    drop.current = nil
    drop.localDragSession?.phase = .landing
    drop.acceptsReaders = true
    delegate.dropInteraction(target, performDrop: drop)
    drop.acceptsReaders = false

    let conclude: @MainActor () -> Void = {
      target.delegate?.dropInteraction(target, concludeDrop: drop)
    }
    if let drag = drop.localDragSession {
      land(drag, with: operation, on: takeLandings(of: drag, from: target), then: conclude)
    } else {
      conclude()
      sendEnd(drop)
    }
    guard !drop.readers.isEmpty else { return finish(true) }
    Task {
      await drop.runReaders()
      finish(true)
    }
  }

  /// A drag from another application went away without a drop.
  public func end(_ drop: DropSession) {
    guard drop.localDragSession == nil, !drop.isOver else { return }
    close(drop)
    sendEnd(drop)
  }

  /// Asks the destination for a new proposal, although the pointer has not moved.
  package func refresh(_ drop: DropSession) {
    if let target = drop.current { update(drop, over: target, at: drop.location) }
  }

  // MARK: Ending a session

  private func close(_ drop: DropSession) {
    drop.isOver = true
    drop.localDragSession?.phase = .landing
    if let target = drop.current { exit(drop, from: target) }
  }

  /// The landings that a collection left during `performDrop`, and vanishing ones for other items.
  private func takeLandings(of drag: DragSession, from target: DropInteraction) -> [Landing] {
    defer { target.landings = [] }
    return drag.stack.map { item in
      target.landings.first { $0.item === item }
        ?? Landing(
          item: item, view: target.view,
          frame: { target.delegate?.dropInteraction(target, frameForDropping: item) },
          vanishes: true)
    }
  }

  private func land(
    _ drag: DragSession, with operation: DropOperation, on landings: [Landing],
    then conclude: @escaping @MainActor () -> Void
  ) {
    let source: DragInteraction = drag.source
    activeDrag = nil
    source.delegate?.dragInteraction(source, session: drag, willEndWith: operation)
    let done: @MainActor () -> Void = { [self] in
      guard drag.phase == .landing else { return }
      drag.phase = .ended
      finishLanding = nil
      conclude()
      if let drop = drag.dropSession { sendEnd(drop) }
      drag.dropSession = nil
      source.delegate?.dragInteraction(source, session: drag, didEndWith: operation)
    }
    finishLanding = done
    if let animator { animator.land(drag, on: landings, then: done) } else { done() }
  }

  private func sendEnd(_ drop: DropSession) {
    let targets: [DropInteraction] = drop.entered
    drop.entered = []
    for target in targets { target.delegate?.dropInteraction(target, sessionDidEnd: drop) }
    drop.localDragSession = nil
  }
}
