import DragDrop
import GalleryModel
import GalleryStore
import Messages
import Observation

/// Every gallery, as the library has it.
@MainActor @Observable
package final class GalleryIndex: ChangeSubscriber {
  private static let mostRecent: Int = 8

  package private(set) var tree: GalleryTree = GalleryTree()
  /// Those that were put in the trash themselves, the latest first.
  package private(set) var trashed: [Gallery] = []
  /// Counts the changes to any gallery's row.
  @ObservationIgnored private(set) var revision: Int = 0

  private var byID: [GalleryID: Gallery] = [:]
  /// Where pictures have been sent since the library was opened, the latest first.
  @ObservationIgnored private var recentDestinations: [GalleryID] = []

  /// The gallery with this ID, if it is live.
  package subscript(id: GalleryID) -> Gallery? {
    byID[id].flatMap { $0.lifecycle == .live ? $0 : nil }
  }

  /// The live galleries, in the sidebar's order.
  package var live: [Gallery] { tree.ordered }

  /// The live galleries that can take pictures and other galleries.
  package var containers: [Gallery] { live.filter { !$0.isSmart } }

  /// A gallery's path, fit for a label.
  package func displayPath(of gallery: Gallery) -> String {
    (tree.ancestors(of: gallery.id).reversed() + [gallery]).map(\.displayName).joined(
      separator: " / ")
  }

  /// A gallery without pictures takes the first cover inside it.
  package func cover(of gallery: Gallery) -> PictureID? {
    gallery.cover ?? tree.subtree(of: gallery.id).first { $0.cover != nil }?.cover
  }

  /// The pictures that went to the trash with a gallery, those of the galleries inside it too.
  package func pictureCount(inTrashed gallery: Gallery) -> Int {
    byID.values.filter { $0.trashedWith == gallery.id }.reduce(gallery.count) { $0 + $1.count }
  }

  /// The few galleries that a menu offers as destinations: all in their order if they fit, and else
  /// the recent ones first.
  package func suggestedDestinations(except current: GalleryID?) -> (
    galleries: [Gallery], isAll: Bool
  ) {
    let others = containers.filter { $0.id != current }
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
      // Most changes leave their galleries as they are, and then none of the others is looked at.
      guard rows.count < ids.count || rows.contains(where: { byID[$0.id] != $0 }) else { return }
      updated = byID
      for id in ids { updated[id] = nil }
      for row in rows { updated[row.id] = row }
    }

    if updated != byID {
      byID = updated
      revision += 1
      tree = updated.values.liveTree
      trashed = updated.values.trashedLatestFirst
    }

  }
}

// These loops live outside the main actor, where a closure would check its executor at every element.
extension Collection<Gallery> {
  var slots: [Slot] { map { Slot(id: $0.id.slot) } }

  fileprivate var liveTree: GalleryTree { GalleryTree(filter { $0.lifecycle == .live }) }

  fileprivate var trashedLatestFirst: [Gallery] {
    filter { $0.lifecycle == .trashed && $0.trashedWith == nil }.sorted {
      ($1.trashedAt ?? 0, $0.position) < ($0.trashedAt ?? 0, $1.position)
    }
  }
}
