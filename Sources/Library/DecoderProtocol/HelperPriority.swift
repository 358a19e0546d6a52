import Posix

/// How a helper process is told that nobody is waiting for it.
package enum HelperPriority {
  private static let variable: String = "SALON_BACKGROUND"

  /// What to add to a helper's environment.
  package static func settings(isBackground: Bool) -> [String: FilePath] {
    isBackground ? [variable: FilePath("1")] : [:]
  }

  /// A helper calls it before any of its threads starts.
  package static func adopt() throws {
    if Environment.path(variable) != nil { try ProcessLimits.yieldToOthers() }
  }
}
