/// Hears of a list's changes at once. Layout and selection must be right before the next statement
/// runs, which Observation, reporting before a change and only once, cannot give them.
@MainActor
package protocol SlotListObserver: AnyObject {
  func slotsDidChange()
  /// A cell looks different, but nothing has moved.
  func cellDidChange(_ id: SlotID)
}

extension SlotListObserver {
  package func cellDidChange(_ id: SlotID) {}
}
