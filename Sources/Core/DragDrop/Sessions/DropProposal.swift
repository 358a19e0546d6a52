public enum DropOperation: Sendable {
  /// Nothing happens here.
  case cancel
  /// Nothing happens here, and the refusal is shown.
  case forbidden
  case copy
  /// Becomes `cancel` if the session allows no move. The delegates do the moving.
  case move

  package var transfersItems: Bool { self == .copy || self == .move }
}

/// What a destination would do with a drop at the pointer.
public struct DropProposal: Equatable, Sendable {
  /// What a collection shows while the pointer is over it. Plain views ignore it.
  public enum Intent: Sendable {
    case unspecified
    /// Opens a gap.
    case insertAt
    /// Highlights the item under the pointer.
    case insertInto
  }

  public var operation: DropOperation
  public var intent: Intent
  /// False shrinks the preview, so that it does not hide a small destination.
  public var prefersFullSizePreview: Bool
  /// Set by a destination that shows the items themselves moving under the pointer.
  package var hidesPreview: Bool = false

  public init(
    _ operation: DropOperation, intent: Intent = .unspecified, prefersFullSizePreview: Bool = true
  ) {
    self.operation = operation
    self.intent = intent
    self.prefersFullSizePreview = prefersFullSizePreview
  }

  @MainActor
  func permitted(in session: DropSession) -> DropProposal {
    operation == .move && !session.allowsMoveOperation ? DropProposal(.cancel) : self
  }
}
