import GalleryModel
import GalleryStore
import Importing

extension LibrarySession {
  /// The gallery that a launch is about: the one it names, or one named after its lone folder.
  package func galleryName(given name: String?, for plans: [ImportPlan]) async throws -> String? {
    guard name == nil, plans.count == 1 else { return name }
    return try await imports.importer.folderName(of: plans[0])
  }

  package func findOrCreateGallery(named name: String) async throws -> GalleryID {
    let (id, galleries): (GalleryID, [Gallery]) = try await library.run {
      (try $0.findOrCreateGallery(named: name), try $0.galleries())
    }
    update(galleries: galleries)
    return id
  }
}
