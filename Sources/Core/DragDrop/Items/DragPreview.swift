/// The part of the source view that is lifted for an item.
public struct DragPreview: Equatable, Sendable {
  /// The preview's frame, in the source view's coordinates.
  public var frame: Rect
  public var parameters: DragPreviewParameters

  public init(frame: Rect, parameters: DragPreviewParameters = DragPreviewParameters()) {
    self.frame = frame
    self.parameters = parameters
  }
}

public struct DragPreviewParameters: Equatable, Sendable {
  /// The part that shows, measured from the corner of the preview's frame. Nil shows the whole frame.
  public var visibleRect: Rect?
  public var cornerRadius: Double
  /// Drawn behind the content, as `0xRRGGBB`. Nil leaves it to the animator.
  public var backgroundColor: UInt32?

  public init(visibleRect: Rect? = nil, cornerRadius: Double = 0, backgroundColor: UInt32? = nil) {
    self.visibleRect = visibleRect
    self.cornerRadius = cornerRadius
    self.backgroundColor = backgroundColor
  }
}

extension DragPreview {
  package var visibleFrame: Rect {
    parameters.visibleRect?.offset(x: frame.x, y: frame.y) ?? frame
  }
}
