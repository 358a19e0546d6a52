import DragDrop
import TestSupport
import Testing

@MainActor
struct SlotListTests {
  @Test(arguments: 1...6)
  func everySubsetMovesToEveryPlaceAsInAnArray(count: Int) {
    let ids = (0..<count).map { SlotID(Int64($0)) }
    for mask in 1..<(1 << count) {
      let moved = ids.indices.filter { mask >> $0 & 1 == 1 }.map { ids[$0] }
      for anchor in ids + [nil] {
        let list = SlotList(ids.map { Slot(id: $0) })
        list.move(moved, before: anchor)
        #expect(list.itemIDs == ids.moving(moved, before: anchor))
      }
    }
  }

  @Test func everySlotIsFoundWhicheverWasLookedUpBefore() {
    let list = SlotList((0..<40).map { Slot(id: SlotID($0)) })
    for last in 0..<40 {
      for next in 0...40 {
        #expect(list.position(of: SlotID(Int64(last))) == last)
        #expect(list.position(of: SlotID(Int64(next))) == (next < 40 ? next : nil))
      }
    }
  }

  @Test func aPlaceholderCommitsAtTheIndexItHasNowAndOnlyOnce() throws {
    let list = SlotList((0..<4).map { Slot(id: SlotID($0), isPlaceholder: $0 == 1 || $0 == 2) })
    let p = try #require(list.placeholder(SlotID(1)))
    let q = try #require(list.placeholder(SlotID(2)))
    #expect(list.dataIndex(of: p.id) == nil && list.dataIndex(of: SlotID(3)) == DataIndex(1))
    var data = ["A", "B"]
    #expect(q.commitInsertion { data.insert("Q", at: $0.value) })
    #expect(p.commitInsertion { data.insert("P", at: $0.value) })
    #expect(data == ["A", "P", "Q", "B"])
    #expect(!p.commitInsertion { _ in Issue.record("ran twice") })
    #expect(!p.deletePlaceholder())
  }

  @Test func reloadingKeepsOnlyThePlaceholdersThatItNames() throws {
    let slots = (0..<2).map { Slot(id: SlotID($0), isPlaceholder: true) }
    let list = SlotList(slots)
    let contexts = slots.compactMap { list.placeholder($0.id) }
    list.reload([slots[1]])
    #expect(contexts.map { $0.commitInsertion { _ in } } == [false, true])
  }

  /// A data source that hears only of commits ends up in the same order as the list.
  @Test(arguments: 0..<60)
  func placeholdersMovesAndRemovalsAgreeWithAPlainArray(seed: Int) {
    var random = Seeded(seed)
    let list = SlotList()
    var order: [SlotID] = []
    var data: [SlotID] = []
    var contexts: [PlaceholderContext] = []
    for step in 0..<80 {
      let anchor = random.pick(order + [nil])
      let some = order.filter { _ in random.below(4) == 0 }.shuffled(using: &random)
      switch random.below(6) {
      case 0, 1:
        let id = SlotID(Int64(step))
        list.insert([Slot(id: id, isPlaceholder: true)], before: anchor)
        order = order.moving([id], before: anchor)
        contexts += [list.placeholder(id)].compactMap { $0 }
      case 2:
        list.move(some, before: anchor)
        order = order.moving(some, before: anchor)
        data = order.filter(data.contains)
      case 3:
        list.remove(Array(some.prefix(1)))
        order.removeAll(where: some.prefix(1).contains)
        data.removeAll(where: some.prefix(1).contains)
      default:
        guard let context = contexts.randomElement(using: &random) else { continue }
        let isPending = order.contains(context.id) && !data.contains(context.id)
        #expect(context.commitInsertion { data.insert(context.id, at: $0.value) } == isPending)
      }
      #expect(list.slots.map(\.id) == order)
      #expect(list.itemIDs == data && list.itemCount == data.count)
    }
  }
}
