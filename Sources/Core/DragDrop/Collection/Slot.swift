/// Names an item or a placeholder for as long as it is in a list, wherever it moves.
public struct SlotID: Hashable, Sendable {
  public let rawValue: Int64

  public init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// One place in a collection.
public struct Slot: Equatable, Sendable {
  public var id: SlotID
  /// Width over height.
  public var aspectRatio: Float
  /// A placeholder has a cell but no item in the data source.
  public var isPlaceholder: Bool

  public init(id: SlotID, aspectRatio: Float = 1, isPlaceholder: Bool = false) {
    self.id = id
    self.aspectRatio = aspectRatio
    self.isPlaceholder = isPlaceholder
  }
}

/// A position among the data source's items. Placeholders and the gap do not count.
public struct DataIndex: Hashable, Sendable {
  public let value: Int

  public init(_ value: Int) {
    self.value = value
  }
}

/// A position among the cells on screen. Placeholders and the gap count; lifted items may not.
public struct PresentationIndex: Hashable, Sendable {
  public let value: Int

  public init(_ value: Int) {
    self.value = value
  }
}

extension Slot {
  /// A cell that has a row to itself, and divides the list into sections. A layout is told only of
  /// aspect ratios, and a heading has no shape, so the negative ones stand for it.
  package enum Heading: Float {
    case open = -1
    /// The section's items are not in the list.
    case folded = -2
  }

  /// A heading is no item of the data source, so it counts as a placeholder.
  package init(id: SlotID, heading: Heading) {
    self.init(id: id, aspectRatio: heading.rawValue, isPlaceholder: true)
  }

  package var isHeading: Bool { aspectRatio < 0 }
}
