/// Where a preview goes once the drag is over.
@MainActor
public struct Landing {
  public let item: DragItem
  /// The interaction's `view`, in whose coordinates `frame` answers.
  public let view: AnyObject?
  /// Asked on every frame of the animation, because the place can move. Nil if it is not on screen.
  public let frame: @MainActor () -> Rect?
  /// Whether the preview shrinks into the frame and fades, rather than becoming what is there.
  public let vanishes: Bool
}
