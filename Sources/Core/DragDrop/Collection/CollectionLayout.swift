/// The room that a collection makes for a drop.
public struct Gap: Equatable, Sendable {
  public var index: PresentationIndex
  public var aspectRatio: Float

  public init(index: PresentationIndex, aspectRatio: Float) {
    self.index = index
    self.aspectRatio = aspectRatio
  }
}

/// Places the cells of a collection that scrolls vertically. Points are in content coordinates.
@MainActor
public protocol CollectionLayout: AnyObject {
  /// Lays out cells of these shapes, with no gap.
  func prepare(aspectRatios: [Float], width: Double)
  /// An extra cell among the prepared ones. Indices, frames and the content height include it.
  var gap: Gap? { get set }
  var contentHeight: Double { get }
  func frame(at index: PresentationIndex) -> Rect
  /// The cells of the rows that reach into a vertical range, in order.
  func indices(in range: ClosedRange<Double>) -> [PresentationIndex]
  /// Where the gap belongs for a pointer. Once the gap is there, the answer must not change.
  func gapIndex(at point: Point, aspectRatio: Float) -> PresentationIndex
}
