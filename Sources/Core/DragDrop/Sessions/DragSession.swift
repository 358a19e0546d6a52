/// A drag that began in this process.
@MainActor
public final class DragSession {
  enum Phase {
    case prepared
    case dragging
    /// Dropped or cancelled; the previews are still animating.
    case landing
    case ended
  }

  package static let stackDepth: Int = 4

  public var items: [DragItem] {
    makeDeferredItems()
    return madeItems
  }
  /// A value by which the source tells destinations in this process where the items come from.
  public var localContext: Any?
  public internal(set) var allowsMoveOperation: Bool = true
  public internal(set) var isRestrictedToDraggingApplication: Bool = false
  /// Where the drag was picked up, in the source view.
  public let startLocation: Point
  public let source: DragInteraction
  /// Formats that stand for all the items together, and are offered beside the items' own. Register
  /// them in `itemsForBeginning`.
  public let itemProvider: ItemProvider = ItemProvider()

  /// The items that have a preview. The first is the one that was grabbed.
  public private(set) var stack: [DragItem] = []
  /// This drag as every destination in the process sees it. Nil before it begins and once it ends.
  public internal(set) var dropSession: DropSession?

  /// Whether touching an item adds it to the drag.
  package internal(set) var isAddingItems: Bool = false
  package internal(set) var isKeyboardDriven: Bool = false
  /// Slots that are lifted along with the items, as a section's are with its heading.
  package var companions: [SlotID] = []
  /// For a plain view, the `sourceID` of the item that is in front.
  package var grabbedID: SlotID?

  /// Set in `itemsForBeginning`, which then gives only the first `stackDepth` of them and the grabbed one.
  package var deferred: DeferredItems?
  /// The items without those that are deferred. The first is always among them.
  package private(set) var madeItems: [DragItem] = []
  package var itemCount: Int { deferred?.count ?? madeItems.count }

  var phase: Phase = .prepared
  /// The list that the items' `sourceID`s belong to, and the slot that was grabbed.
  var origin: (slots: SlotList, grabbed: SlotID)?

  init(source: DragInteraction, startLocation: Point) {
    self.source = source
    self.startLocation = startLocation
  }

  /// What other applications are offered. It has no types if the drag is restricted.
  public func makeOffer() -> ItemProvider {
    guard !isRestrictedToDraggingApplication else { return ItemProvider() }
    let offer = ItemProvider.combining(like: madeItems.map(\.itemProvider)) {
      self.items.map(\.itemProvider)
    }
    for type in itemProvider.sharedTypes {
      offer.register(type) { try await self.itemProvider.loadData(type) }
    }
    return offer
  }

  var liftedSlots: LiftedSlots {
    LiftedSlots(listed: Set(madeItems.compactMap(\.sourceID) + companions), deferred: deferred)
  }

  func add(_ added: [DragItem]) {
    if !madeItems.isEmpty, !added.isEmpty { makeDeferredItems() }
    madeItems += added
    dropSession?.refusing = []
    var front: [DragItem] = Array(added.prefix(Self.stackDepth))
    if let id = origin?.grabbed ?? grabbedID,
      let grabbed = added.first(where: { $0.sourceID == id })
    {
      front = [grabbed] + front.filter { $0 !== grabbed }
    }
    for item in front where stack.count < Self.stackDepth {
      item.preview = source.delegate?.dragInteraction(source, previewForLifting: item, in: self)
      if item.preview != nil { stack.append(item) }
    }
  }

  private func makeDeferredItems() {
    guard let deferred = deferred.take() else { return }
    let made: [DragItem] = madeItems
    madeItems = deferred.ids().map { id in made.first { $0.sourceID == id } ?? deferred.makeItem(id)
    }
  }

}
