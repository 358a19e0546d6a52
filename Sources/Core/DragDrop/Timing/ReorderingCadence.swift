/// How readily a collection's gap follows the pointer. It delays the gap only: proposals are asked
/// for at once, and a release lands at the pointer.
public enum ReorderingCadence: String, CaseIterable, Sendable {
  case immediate
  /// After 150 ms at the same place.
  case fast
  /// After 500 ms at the same place.
  case slow

  var delay: Duration {
    switch self {
    case .immediate: .zero
    case .fast: .milliseconds(150)
    case .slow: .milliseconds(500)
    }
  }
}
