/// How readily a collection's gap follows the pointer. It delays the gap only: proposals are asked
/// for at once, and a release lands at the pointer.
public enum ReorderingCadence: String, CaseIterable, Sendable {
  case immediate
  /// The gap moves once the pointer has been at the same place for 150 ms.
  case fast
  /// The gap moves once the pointer has been at the same place for 500 ms.
  case slow

  var delay: Duration {
    switch self {
    case .immediate: .zero
    case .fast: .milliseconds(150)
    case .slow: .milliseconds(500)
    }
  }
}
