/// The selected pictures and the keyboard's cursor.
package struct Selection: Equatable, Sendable {
  package private(set) var ids: PictureSet = []
  package private(set) var cursor: PictureID?
  /// Where a range starts.
  package private(set) var anchor: PictureID?

  package init() {}

  /// Selects these alone, with the cursor on the first.
  package init(_ selected: [PictureID]) {
    ids = PictureSet(selected)
    cursor = selected.first
    anchor = cursor
  }

  package mutating func toggle(_ id: PictureID) {
    if ids.contains(id) { ids.remove(id) } else { ids.insert(id) }
    moveCursor(to: id)
  }

  /// Leaves the selection as it is.
  package mutating func moveCursor(to id: PictureID) {
    cursor = id
    anchor = id
  }

  /// Selects the `range` between the anchor and `id`, alone or as well.
  package mutating func extend(to id: PictureID, range: [PictureID], adding: Bool) {
    ids = adding ? ids.union(PictureSet(range)) : PictureSet(range)
    cursor = id
    anchor = anchor ?? id
  }

  /// Leaves the cursor where it is.
  package mutating func replace(with selected: PictureSet) {
    ids = selected
  }

  /// Forgets pictures that have gone. If the cursor was on one, it moves to `successor`.
  package mutating func keep(only present: PictureSet, successor: PictureID?) {
    ids = ids.intersection(present)
    if let cursor, !present.contains(cursor) { self.cursor = successor }
    if let anchor, !present.contains(anchor) { self.anchor = cursor }
  }
}
