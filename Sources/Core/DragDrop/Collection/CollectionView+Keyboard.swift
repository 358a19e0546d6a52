/// A drag by keyboard goes through the router like any other. Its pointer is the gap's centre.
extension CollectionView {
  /// The gap of a drag by keyboard, while there is one.
  package var carriedCell: CollectionCell? {
    guard keyboardDrag != nil, let gap = presentation.gap else { return nil }
    return cell(at: gap.index)
  }

  /// The headings in front of a keyboard drag's gap, in order.
  package var headingsAboveCarried: [SlotID] {
    presentation.slots.prefix(carriedCell?.index.value ?? 0).headingIDs
  }

  package var keyboardDrag: DragSession? {
    router.activeDrag.flatMap { $0.isKeyboardDriven && $0.source === dragInteraction ? $0 : nil }
  }

  /// Starts a keyboard drag on a slot. False if there is nothing to drag, or it cannot be moved here.
  package func lift(_ id: SlotID) -> Bool {
    reveal(id)
    guard router.activeDrag == nil, let point = frameInView(of: id)?.center,
      let drag = router.prepareDrag(from: dragInteraction, at: point)
    else { return false }
    drag.isKeyboardDriven = true
    router.begin(drag)
    if let drop = drag.dropSession { router.update(drop, over: dropInteraction, at: point) }
    if carriedCell == nil { cancelKeyboardDrag() }
    return keyboardDrag != nil
  }

  /// Moves the keyboard drag's gap.
  package func carry(_ move: CursorMove) {
    guard let drop = keyboardDrag?.dropSession, var gap = presentation.gap else { return }
    gap.index = index(from: gap.index, moving: move)
    setGap(gap)
    let frame: Rect = layout.frame(at: gap.index)
    reveal(frame)
    router.update(drop, over: dropInteraction, at: frame.offset(y: -scrollOffset).center)
  }

  package func dropKeyboardDrag() {
    guard let drop = keyboardDrag?.dropSession else { return }
    router.perform(drop, on: dropInteraction, at: drop.location) { _ in }
  }

  package func cancelKeyboardDrag() {
    if let drag = keyboardDrag { router.end(drag, with: .cancel) }
  }
}
