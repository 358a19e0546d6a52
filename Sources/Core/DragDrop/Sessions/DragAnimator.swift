/// Draws the previews. The toolkit provides one; without it, drags end at once.
@MainActor
public protocol DragAnimator: AnyObject {
  /// The stack, the count or the proposal has changed.
  func update(_ session: DragSession, proposal: DropProposal)
  /// Animates the previews to their landings, and then calls `done`. A preview without a landing
  /// fades where it is.
  func land(
    _ session: DragSession, on landings: [Landing], then done: @escaping @MainActor () -> Void)
}
