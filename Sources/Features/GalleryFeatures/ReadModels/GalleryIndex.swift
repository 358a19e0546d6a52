import DragDrop
import GalleryModel
import GalleryStore
import Observation

/// Every gallery, as the library has it.
@MainActor @Observable
package final class GalleryIndex: ChangeSubscriber {
  private static let mostRecent: Int = 8

  /// The live galleries, in the sidebar's order.
  package private(set) var live: [Gallery] = []
  /// The latest first.
  package private(set) var trashed: [Gallery] = []
  /// The live galleries as the sidebar's rows. A dragged row is moved here before that is saved.
  let slots: SlotList = SlotList()

  private var byID: [GalleryID: Gallery] = [:]
  /// Where pictures have been sent since the library was opened, the latest first.
  @ObservationIgnored private var recentDestinations: [GalleryID] = []

  /// The gallery with this ID, if it is live.
  package subscript(id: GalleryID) -> Gallery? {
    byID[id].flatMap { $0.lifecycle == .live ? $0 : nil }
  }

  /// The few galleries that a menu offers as destinations: all in their order if they fit, and else
  /// the recent ones first.
  package func suggestedDestinations(except current: GalleryID?) -> (
    galleries: [Gallery], isAll: Bool
  ) {
    let others = live.filter { $0.id != current }
    guard others.count > Self.mostRecent else { return (others, true) }
    let recent = recentDestinations.filter { $0 != current }.compactMap { self[$0] }
    let rest = others.filter { !recentDestinations.contains($0.id) }
    return (Array((recent + rest).prefix(Self.mostRecent)), false)
  }

  func noteDestination(_ id: GalleryID) {
    recentDestinations = [id] + recentDestinations.filter { $0 != id }.prefix(Self.mostRecent)
  }

  package func apply(_ changes: ChangeSet) {
    var updated: [GalleryID: Gallery]
    switch changes.galleries {
    case .all(let rows):
      updated = Dictionary(uniqueKeysWithValues: rows.map { ($0.id, $0) })
    case .some(let ids, let rows):
      updated = byID
      for id in ids { updated[id] = nil }
      for row in rows { updated[row.id] = row }
    }
    if updated != byID {
      byID = updated
      live = updated.values.liveInOrder
      trashed = updated.values.trashedLatestFirst
    }
    slots.reload(live.slots)
  }
}

// These loops live outside the main actor, where a closure would check its executor at every element.
extension Collection<Gallery> {
  var slots: [Slot] { map { Slot(id: $0.id.slot) } }

  fileprivate var liveInOrder: [Gallery] {
    filter { $0.lifecycle == .live }.sorted { $0.position < $1.position }
  }

  fileprivate var trashedLatestFirst: [Gallery] {
    filter { $0.lifecycle == .trashed }.sorted {
      ($1.trashedAt ?? 0, $0.position) < ($0.trashedAt ?? 0, $1.position)
    }
  }
}
