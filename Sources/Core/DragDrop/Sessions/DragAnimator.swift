/// Where a preview goes once the drag is over.
@MainActor
public struct Landing {
  public let item: DragItem
  /// The interaction's `view`, in whose coordinates `frame` answers.
  public let view: AnyObject?
  /// Asked on every frame, because the place can move. Nil if it is not on screen.
  public let frame: @MainActor () -> Rect?
  /// Whether the preview shrinks into the frame and fades, rather than becoming what is there.
  public let vanishes: Bool
}

/// Draws the previews. The toolkit provides one; without it, drags end at once.
@MainActor
public protocol DragAnimator: AnyObject {
  /// The stack, the count or the proposal has changed.
  func update(_ session: DragSession, proposal: DropProposal)
  /// Sends the previews off. Those without a landing fade where they are.
  func land(
    _ session: DragSession, on landings: [Landing], then done: @escaping @MainActor () -> Void)
}
