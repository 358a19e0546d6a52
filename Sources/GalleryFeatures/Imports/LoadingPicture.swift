import GalleryModel
import Importing
import SystemSupport

/// A saved placeholder and the way to fill it.
struct LoadingPicture: Sendable {
  let id: PictureID
  let plan: ImportPlan

  init(id: PictureID, saved: String) {
    self.id = id
    do {
      plan = try ImportPlan(saved: saved)
    } catch {
      Console.warn(tr("picture \(id.rawValue)") + ": \(error)")
      // With no candidates it is refused by name, like any other source that cannot be read.
      plan = ImportPlan(candidates: [], fileName: tr("picture \(id.rawValue)"))
    }
  }
}
