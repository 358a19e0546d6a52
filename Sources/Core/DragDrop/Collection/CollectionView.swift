/// A grid or a table without its pixels: it knows where every cell is and what a drag does to
/// them. A toolkit draws `visibleCells`, and connects the two interactions to the router.
@MainActor
public final class CollectionView {
  public weak var dragDelegate: (any CollectionDragDelegate)?
  public weak var dropDelegate: (any CollectionDropDelegate)?
  public var reorderingCadence: ReorderingCadence = .immediate
  /// Called when the cells should be drawn again. It may come many times in a frame.
  public var needsDisplay: @MainActor () -> Void = {}

  public let dragInteraction: DragInteraction = DragInteraction()
  public let dropInteraction: DropInteraction = DropInteraction()

  /// The collection's slots. The list can be replaced in the middle of a drag.
  public var slots: SlotList {
    didSet { if slots !== oldValue { show(slots, insteadOf: oldValue) } }
  }

  package let router: DragDropRouter
  package private(set) var width: Double = 0
  package private(set) var height: Double = 0
  /// The sum of the scrolling that only kept cells in place while the content changed above them.
  package private(set) var anchoringShift: Double = 0

  let layout: any CollectionLayout
  private(set) lazy var source: CollectionSource = CollectionSource(view: self)
  private(set) lazy var target: CollectionTarget = CollectionTarget(view: self)
  private var current: Presentation = Presentation()
  private var hidden: LiftedSlots = LiftedSlots()
  private var offset: Double = 0
  private var needsLayout: Bool = true
  private var isClosingGap: Bool = false

  public init(slots: SlotList, layout: any CollectionLayout, router: DragDropRouter) {
    self.slots = slots
    self.layout = layout
    self.router = router
    dragInteraction.delegate = source
    dropInteraction.delegate = target
    show(slots, insteadOf: nil)
  }

  public var hasActiveDrag: Bool { source.session != nil }
  public var hasActiveDrop: Bool { target.session != nil }

  /// How many items would land in the gap. Zero for a drag from another application.
  package var gapItemCount: Int { target.session?.itemCount ?? 0 }

  /// Whether a drag's items were lifted from this view's list, here or in another view of it.
  public func isSource(of session: DropSession) -> Bool {
    session.localDragSession?.origin?.slots === slots
  }

  public var contentHeight: Double {
    layoutIfNeeded()
    return layout.contentHeight
  }

  /// The content coordinate at the view's top edge.
  public var scrollOffset: Double {
    get {
      layoutIfNeeded()
      return offset
    }
    set {
      let old: Double = scrollOffset
      offset = clamped(newValue)
      guard offset != old else { return }
      target.contentDidMove()
      needsDisplay()
    }
  }

  public func resize(width newWidth: Double, height newHeight: Double) {
    guard newWidth != width || newHeight != height else { return }
    width = newWidth
    height = newHeight
    invalidateLayout()
  }

  /// Lays the cells out anew. Call it after changing the layout's settings.
  public func invalidateLayout() {
    needsLayout = true
    needsDisplay()
  }

  /// The cells in view, and those within `margin` above and below, in order.
  public func visibleCells(margin: Double = 0) -> [CollectionCell] {
    let top: Double = scrollOffset
    return cells(in: top - margin...top + height + margin)
  }

  /// The cells of the rows that reach into a range of content coordinates.
  package func cells(in range: ClosedRange<Double>) -> [CollectionCell] {
    layoutIfNeeded()
    return layout.indices(in: range).map(cell(at:))
  }

  /// Whether `advanceAutoScroll` should be called on every frame.
  public var isAutoScrolling: Bool { target.isAutoScrolling }

  public func advanceAutoScroll(by seconds: Double) {
    target.advanceAutoScroll(by: seconds)
  }

  // MARK: The presentation

  var presentation: Presentation {
    layoutIfNeeded()
    return current
  }

  func cell(at index: PresentationIndex) -> CollectionCell {
    let slot: Slot? = current[index]
    let id: SlotID? = slot?.id
    var state: CollectionCell.DragState = .none
    if index == current.gap?.index {
      state = .gap
    } else if let id {
      state = target.dragState(of: id) ?? source.dragState(of: id) ?? .none
    }
    return CollectionCell(
      slot: slot, index: index, frame: layout.frame(at: index), dragState: state,
      springLoadingState: id == target.springLoader.target ? target.springLoader.state : .inactive)
  }

  func index(of id: SlotID) -> PresentationIndex? {
    let shown: Presentation = presentation
    return shown.index(of: id, near: layout.indices(in: offset...offset).first?.value ?? 0)
  }

  /// Takes lifted items off the screen, and opens the gap where `carried` was, if that is in view.
  func hide(_ ids: LiftedSlots, carrying carried: SlotID?) {
    layoutIfNeeded()
    let isInView: Bool = carried.flatMap(frameInView(of:)) != nil
    hidden = ids
    current.carried = carried.flatMap { slots[$0] }
    if isInView, let slot = current.carried, let start = slots.position(of: slot.id) {
      rebuild(gap: (ids.first(outsideItAmong: slots.slots[start...]), slot.aspectRatio))
    } else {
      rebuild(gap: nil)
    }
    needsDisplay()
  }

  func setGap(_ gap: Gap?) {
    guard gap != presentation.gap else { return }
    current.gap = gap
    layout.gap = gap
    needsDisplay()
  }

  /// Closes the gap and shows every slot again, together with any change of data that follows.
  func restore() {
    guard current.gap != nil || !hidden.isEmpty else { return }
    hidden = LiftedSlots()
    isClosingGap = true
    invalidateLayout()
  }

  private func layoutIfNeeded() {
    guard needsLayout else { return }
    needsLayout = false
    var gap: (SlotID?, Float)?
    if isClosingGap {
      isClosingGap = false
    } else if let open = current.gap {
      let next: Slot? = current.slots[open.index.value...].prefix(8).first { slots[$0.id] != nil }
      gap = (next?.id, open.aspectRatio)
    }
    rebuild(gap: gap)
    target.contentDidMove()
  }

  private func rebuild(gap: (before: SlotID?, aspectRatio: Float)?) {
    let anchors: [(id: SlotID, index: Int, y: Double)] = cellsAboveView()
    current.slots = hidden.removed(from: slots.slots)
    current.carried = hidden.isEmpty ? nil : current.carried.flatMap { slots[$0.id] }
    current.gap = gap.map { before, aspectRatio in
      let position: Int? = before.flatMap { current.slots.position(of: $0) }
      return Gap(
        index: PresentationIndex(position ?? current.slots.count), aspectRatio: aspectRatio)
    }
    layout.prepare(aspectRatios: current.slots.aspectRatios, width: width)
    layout.gap = current.gap

    // The median shift is taken, because one of the anchors may be the very item that was moved.
    let shifts: [Double] = anchors.compactMap { anchor in
      current.index(of: anchor.id, near: anchor.index).map { layout.frame(at: $0).y - anchor.y }
    }.sorted()
    let moved: Double = clamped(offset + (shifts.isEmpty ? 0 : shifts[shifts.count / 2]))
    anchoringShift += moved - offset
    offset = moved
  }

  /// The last few cells before the visible ones. Keeping them still keeps the view still.
  private func cellsAboveView() -> [(id: SlotID, index: Int, y: Double)] {
    guard offset > 0, let first = layout.indices(in: offset...offset + height).first else {
      return []
    }
    return (max(first.value - 5, 0)..<min(first.value, current.count)).compactMap { value in
      let index = PresentationIndex(value)
      return current[index].map { ($0.id, value, layout.frame(at: index).y) }
    }
  }

  private func clamped(_ offset: Double) -> Double {
    max(min(offset, layout.contentHeight - height), 0)
  }

  private func show(_ list: SlotList, insteadOf old: SlotList?) {
    old?.removeObserver(self)
    list.addObserver(self)
    offset = 0
    target.reset()
    invalidateLayout()
  }
}

extension CollectionView: SlotListObserver {
  package func slotsDidChange() {
    invalidateLayout()
  }

  /// A cell out of view is brought up to date when it is scrolled to.
  package func cellDidChange(_ id: SlotID) {
    if needsLayout || visibleCells().contains(where: { $0.slot?.id == id }) { needsDisplay() }
  }
}
