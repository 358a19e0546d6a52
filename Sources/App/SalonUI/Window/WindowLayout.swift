import Observation

/// Which of a window's panels show, and how much room it has.
@MainActor @Observable
final class WindowLayout {
  /// Below this width the header bar has no room for all its buttons beside the sidebar.
  private static let roomyWidth: Double = 800

  var showsSidebar: Bool
  var showsDetails: Bool = false
  private(set) var isNarrow: Bool

  init(width: Double, showsSidebar: Bool) {
    self.showsSidebar = showsSidebar
    isNarrow = width < Self.roomyWidth
  }

  func follow(width: Double) {
    if isNarrow != (width < Self.roomyWidth) { isNarrow.toggle() }
  }
}
