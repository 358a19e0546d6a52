import DragDrop
import FlowLayout

/// What one pointer motion costs in the core: the proposal, the gap, the reflow and the cells to draw.
@MainActor
final class PointerBenchmark: CollectionDragDelegate, CollectionDropDelegate {
  /// In milliseconds.
  private static let budget: Double = 2
  private static let shared: PointerBenchmark = PointerBenchmark()

  static func run() {
    print(Samples.header("One pointer motion", budget: budget))
    for arrangement in [FlowStyle.Arrangement.justified, .equalWidth] {
      for count in [1000, 100_000] {
        print(
          shared.measure(count: count, arrangement: arrangement).row(
            "\(count) pictures, \(arrangement)", budget: budget))
      }
    }
  }

  /// Measures the worst case: the pointer jumps about at the top, where the gap can reflow every row.
  private func measure(count: Int, arrangement: FlowStyle.Arrangement) -> Samples {
    let shapes: [Float] = [1.333, 1.5, 0.75, 0.667, 1.778, 1, 0.5625, 3]
    let slots: [Slot] = (0..<count).map {
      Slot(id: SlotID(Int64($0)), aspectRatio: shapes[$0 * $0 / 7 % shapes.count])
    }
    let router = DragDropRouter()
    let view = CollectionView(
      slots: SlotList(slots), layout: FlowLayout(style: FlowStyle(arrangement: arrangement)),
      router: router)
    view.dragDelegate = self
    view.dropDelegate = self
    view.resize(width: 1400, height: 900)
    guard let first = view.visibleCells().first,
      let drag = router.prepareDrag(from: view.dragInteraction, at: first.frame.center)
    else { preconditionFailure("there is nothing to drag") }
    router.begin(drag)
    guard let drop = drag.dropSession else { preconditionFailure("the drag did not begin") }
    var samples = Samples()
    for step in 0..<2000 {
      samples.time {
        router.update(
          drop, over: view.dropInteraction,
          at: Point(x: Double(step * 397 % 1400), y: Double(100 + step * 211 % 700)))
        precondition(
          view.visibleCells(margin: 260).contains { $0.dragState == .gap },
          "the gap is not on screen")
      }
    }
    return samples
  }

  func collectionView(_ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    [DragItem(itemProvider: ItemProvider(), sourceID: id)]
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {}
}
