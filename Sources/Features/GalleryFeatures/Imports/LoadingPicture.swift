import GalleryModel
import Importing

/// A saved placeholder and the way to fill it.
struct LoadingPicture: Sendable {
  let id: PictureID
  let plan: ImportPlan

  init(id: PictureID, saved: String) {
    self.id = id
    plan = ImportPlan(saved: saved, of: id)
  }
}
