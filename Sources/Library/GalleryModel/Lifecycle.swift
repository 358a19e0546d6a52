/// Whether a picture or a gallery can be seen, and if not, why. The raw values are stored.
package enum Lifecycle: String, Sendable {
  case live
  /// The row is in the trash, from where it can be restored or purged.
  case trashed
  /// A copy or an empty gallery whose making was undone. It is hidden, and kept for a redo.
  case undone
  /// A picture whose import was cancelled, undone or refused, or that turned out to be a duplicate.
  /// It is hidden, and kept for a redo and because a waiting edit may name it as its anchor.
  case cancelled
  /// A gallery that was deleted for ever while pictures that had been trashed from it earlier
  /// remain. It is hidden, and comes back if one of them is restored.
  case purged
}
