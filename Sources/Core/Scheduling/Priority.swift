/// How soon waiting work should run. A later case goes first.
package enum Priority: Comparable, Sendable {
  /// Work that nobody is waiting for.
  case background
  /// Imports and exports.
  case batch
  /// What will probably be on screen next.
  case prefetch
  /// What is on screen now, or what a gesture is waiting for.
  case visible
}
