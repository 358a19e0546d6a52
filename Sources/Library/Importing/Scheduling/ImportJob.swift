import GalleryModel
import GalleryStore

/// One picture to load. The key tells the scheduler's target where it belongs.
package struct ImportJob<Key: Hashable & Sendable>: Sendable {
  package let key: Key
  package let plan: ImportPlan

  package init(_ key: Key, plan: ImportPlan) {
    self.key = key
    self.plan = plan
  }
}

extension ImportJob<PictureID> {
  /// A saved plan that cannot be read has no candidates, so it is refused by name and holds up no other.
  package init(_ pending: PendingImport) {
    self.init(pending.id, plan: ImportPlan(saved: pending.plan, of: pending.id))
  }
}
