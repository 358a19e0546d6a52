import DragDrop
import FlowLayout
import TestSupport
import Testing

/// Four square cells of 100 to a row, in a view of 400 × 400.
@MainActor
final class CollectionTests: CollectionDragDelegate, CollectionDropDelegate {
  let clock = ManualClock()
  let router: DragDropRouter
  let view: CollectionView
  var selected: [Int64] = []
  var proposal: DropProposal?
  var sprung: [SlotID] = []
  var lastDrop: (item: SlotID?, index: DataIndex)?

  init() {
    router = DragDropRouter(clock: clock)
    let layout = FlowLayout(style: FlowStyle(cellSize: 100, spacing: 0, margin: 0))
    view = CollectionView(
      slots: SlotList((0..<8).map { Slot(id: SlotID($0)) }), layout: layout, router: router)
    view.dragDelegate = self
    view.dropDelegate = self
    view.resize(width: 400, height: 400)
  }

  func collectionView(_ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    (selected.isEmpty ? [id] : selected.map(SlotID.init)).map {
      DragItem(itemProvider: ItemProvider(), sourceID: $0)
    }
  }

  func collectionView(_ view: CollectionView, itemsForAddingTo session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    [DragItem(itemProvider: ItemProvider(), sourceID: id)]
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession, destination: DropDestination
  ) -> DropProposal {
    proposal ?? DropProposal(view.isSource(of: session) ? .move : .copy, intent: .insertAt)
  }

  func collectionView(
    _ view: CollectionView, shouldSpringLoad id: SlotID, with session: DropSession
  ) -> Bool { proposal != nil }
  func collectionView(_ view: CollectionView, springLoad id: SlotID) { sprung.append(id) }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    lastDrop = (coordinator.destination.item, coordinator.destinationIndex)
    guard coordinator.proposal.intent == .insertAt else { return }
    if coordinator.items.isEmpty { _ = coordinator.drop(toPlaceholder: SlotID(9)) }
    view.slots.move(
      coordinator.items.compactMap(\.sourceID), before: coordinator.destination.before)
  }

  /// Digits for items, `_` for the gap, `p` for a placeholder and `*` for a lifted item.
  var shown: String {
    view.visibleCells().map { cell -> String in
      if cell.dragState == .gap { return "_" }
      if cell.dragState == .lifted { return "*" }
      return cell.slot?.isPlaceholder == true ? "p" : "\(cell.slot?.id.rawValue ?? -1)"
    }.joined()
  }

  func center(_ index: Int) -> Point {
    Point(x: Double(index % 4) * 100 + 50, y: Double(index / 4) * 100 + 50)
  }

  func lift(_ index: Int) throws -> DropSession {
    let drag = try #require(router.prepareDrag(from: view.dragInteraction, at: center(index)))
    router.begin(drag)
    let drop = try #require(drag.dropSession)
    hover(drop, center(index))
    return drop
  }

  func hover(_ drop: DropSession, _ point: Point) {
    router.update(drop, over: view.dropInteraction, at: point)
  }
  func release(_ drop: DropSession) {
    router.perform(drop, on: view.dropInteraction, at: drop.location) { _ in }
  }

  @Test func hoveringMovesTheGapButNoData() throws {
    let drop = try lift(1)
    #expect(shown == "0_234567")
    hover(drop, center(6))
    #expect(shown == "023456_7" && view.slots.itemIDs == (0..<8).map(SlotID.init))
    router.exit(drop, from: view.dropInteraction)
    #expect(shown == "0*234567")
    hover(drop, center(6))
    release(drop)
    #expect(shown == "02345617" && lastDrop?.index == DataIndex(7))
  }

  @Test func scatteredItemsShareOneGapAndTheGrabbedOneLeads() throws {
    selected = [1, 3]
    let drop = try lift(3)
    #expect(router.activeDrag?.stack.map(\.sourceID) == [SlotID(3), SlotID(1)])
    hover(drop, center(0))
    #expect(shown == "_024567")
    release(drop)
    #expect(shown == "13024567")
  }

  @Test func anOutsideDropInEmptySpaceHoldsTheEnd() {
    let drop = DropSession(offer: ItemProvider())
    hover(drop, center(2))
    #expect(shown == "01_234567")
    hover(drop, Point(x: 250, y: 390))
    release(drop)
    #expect(shown == "01234567p")
  }

  @Test(arguments: [(ReorderingCadence.fast, 150), (.slow, 500)])
  func theCadenceFiresUnderAStillPointerAndRestartsForANewPlace(
    cadence: ReorderingCadence, delay: Int
  ) throws {
    view.reorderingCadence = cadence
    let drop = try lift(0)
    hover(drop, center(2))
    clock.advance(milliseconds: delay - 1)
    hover(drop, center(3))
    clock.advance(milliseconds: delay - 1)
    hover(drop, Point(x: 352, y: 51))
    #expect(shown == "_1234567")
    clock.advance(milliseconds: 1)
    #expect(shown == "123_4567")
    hover(drop, center(5))
    release(drop)
    #expect(shown == "12345067" && clock.pendingCount == 0)
  }

  @Test func leavingClearsTheCadence() throws {
    view.reorderingCadence = .slow
    let drop = try lift(0)
    hover(drop, center(2))
    router.exit(drop, from: view.dropInteraction)
    clock.advance(milliseconds: 1000)
    #expect(shown == "*1234567")
  }

  @Test func addingClosesTheGapAndTakesEachTouchedItemOnce() throws {
    let drop = try lift(0)
    router.setAddingItems(true)
    for index in [2, 1, 2] { hover(drop, center(index)) }
    #expect(shown == "***34567" && drop.items.map(\.sourceID?.rawValue) == [0, 1, 2])
    router.setAddingItems(false)
    hover(drop, center(1))
    release(drop)
    #expect(shown == "30124567")
  }

  @Test func aReleaseWhileAddingChangesNothing() throws {
    let drop = try lift(0)
    hover(drop, center(5))
    router.setAddingItems(true)
    release(drop)
    #expect(shown == "01234567" && lastDrop == nil)
  }

  @Test func dataCanChangeUnderADrag() throws {
    let drop = try lift(0)
    hover(drop, center(2))
    view.slots.remove([SlotID(1), SlotID(3)])
    #expect(shown == "24_567")
    view.slots.remove([SlotID(0)])
    release(drop)
    #expect(shown == "24567")
  }

  @Test func restingOnAnItemHighlightsItAndSpringsItOpenOnce() throws {
    proposal = DropProposal(.copy, intent: .insertInto)
    let drop = DropSession(offer: ItemProvider())
    hover(drop, center(1))
    clock.advance(milliseconds: 500)
    hover(drop, center(2))
    #expect(shown == "01234567" && view.cell(for: SlotID(2))?.dragState == .dropTarget)
    #expect(view.cell(for: SlotID(2))?.springLoadingState == .possible)
    clock.advance(milliseconds: 700)
    #expect(view.cell(for: SlotID(2))?.springLoadingState == .activating && sprung.isEmpty)
    clock.advance(milliseconds: 5000)
    release(drop)
    #expect(sprung == [SlotID(2)] && lastDrop?.item == SlotID(2))
  }

  @Test func theEdgeScrollsFasterTheDeeperAndTheLonger() throws {
    view.slots.reload((0..<20_000).map { Slot(id: SlotID($0)) })
    let drop = try lift(0)
    func distance(atY y: Double, seconds: Int) -> Double {
      hover(drop, Point(x: 50, y: y))
      let start = view.scrollOffset
      for _ in 0..<(seconds * 10) { view.advanceAutoScroll(by: 0.1) }
      return view.scrollOffset - start
    }
    #expect(distance(atY: 200, seconds: 1) == 0 && !view.isAutoScrolling)
    let shallow = distance(atY: 340, seconds: 1)
    _ = distance(atY: 200, seconds: 1)
    let deep = distance(atY: 399, seconds: 1)
    #expect(shallow > 0 && deep > 4 * shallow && distance(atY: 399, seconds: 1) > deep)
    _ = distance(atY: 399, seconds: 7)
    #expect(view.cell(at: drop.location)?.dragState == .gap)
    release(drop)
    #expect(try #require(view.slots.dataIndex(of: SlotID(0))).value > 3000)
  }

  @Test func aPointerThatOnlyCrossesTheEdgeScrollsNothingHoweverLongThatTakes() throws {
    view.slots.reload((0..<400).map { Slot(id: SlotID($0)) })
    let drop = try lift(0)
    for step in 0..<70 {
      hover(drop, Point(x: 50 + 4 * Double(step), y: 330 + Double(step)))
      view.advanceAutoScroll(by: 0.04)
    }
    #expect(view.scrollOffset == 0)
  }

  @Test func anotherFingersTapAddsAnItemOnceAndHidesItsCell() throws {
    let drop = try lift(1)
    let drag = try #require(drop.localDragSession)
    router.addItems(to: drag, at: center(7))
    router.addItems(to: drag, at: center(1))
    #expect(shown == "0_23456" && drag.items.map(\.sourceID) == [SlotID(1), SlotID(7)])
    release(drop)
    router.addItems(to: drag, at: center(0))
    #expect(shown == "01723456" && drag.items.count == 2)
  }

  @Test func changesAboveTheViewLeaveItsCellsWhereTheyAre() {
    view.slots.reload((0..<400).map { Slot(id: SlotID($0)) })
    view.scrollOffset = 5000
    let before = shown
    view.slots.remove((0..<8).map(SlotID.init))
    #expect(shown == before && view.scrollOffset == 4800)
  }

  @Test func theKeyboardCarriesThroughTheSameDelegates() {
    view.reorderingCadence = .slow
    #expect(view.lift(SlotID(0)))
    view.carry(.next)
    view.carry(.down)
    #expect(shown == "12345_67")
    view.cancelKeyboardDrag()
    #expect(shown == "01234567" && !view.hasActiveDrag)
    #expect(view.lift(SlotID(2)))
    view.carry(.end)
    view.dropKeyboardDrag()
    #expect(shown == "01345672" && !view.hasActiveDrop)
  }
}
