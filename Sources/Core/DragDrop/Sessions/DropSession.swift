/// A drag as a destination sees it, whether it comes from this process or another.
@MainActor
public final class DropSession {
  /// Nil for a drag from another application, and once the session has ended.
  public internal(set) var localDragSession: DragSession?
  /// The pointer, in the coordinates of the view that it is over.
  public internal(set) var location: Point = .zero
  /// What the user asks for by holding a key, if anything. The toolkit sets it.
  public var requestedOperation: DropOperation?

  private let offer: ItemProvider

  /// Whether the drag has been dropped or cancelled.
  var isOver: Bool = false
  /// The destination under the pointer.
  var current: DropInteraction?
  /// The destinations that are owed a `sessionDidEnd`.
  var entered: [DropInteraction] = []
  /// The destinations whose `canHandle` returned false.
  var refusing: [DropInteraction] = []
  /// True only during `performDrop`.
  var acceptsReaders: Bool = false
  var readers: [@MainActor (ItemProvider) async -> Void] = []

  /// A drag from another application. It has formats, but no items until someone reads it.
  public init(offer: ItemProvider) {
    self.offer = offer
  }

  init(local drag: DragSession) {
    localDragSession = drag
    offer = drag.makeOffer()
  }

  /// Empty for a drag from another application.
  public var items: [DragItem] { localDragSession?.items ?? [] }
  package var itemCount: Int { localDragSession?.itemCount ?? 0 }
  package var firstItem: DragItem? { localDragSession?.madeItems.first }

  /// Always false for a drag from another application, which keeps its data.
  public var allowsMoveOperation: Bool { localDragSession?.allowsMoveOperation ?? false }
  public var offeredTypes: [String] { offer.registeredTypes }

  /// Reads the dropped data. It can be called only from `performDrop`, and returns false anywhere
  /// else. The source waits until `reader` returns, so read there and do the slow work afterwards.
  @discardableResult
  public func loadOffer(_ reader: @escaping @MainActor (ItemProvider) async -> Void) -> Bool {
    if acceptsReaders { readers.append(reader) }
    return acceptsReaders
  }

  func runReaders() async {
    while !readers.isEmpty { await readers.removeFirst()(offer) }
  }
}
