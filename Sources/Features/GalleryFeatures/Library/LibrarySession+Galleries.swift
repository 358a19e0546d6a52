import GalleryModel
import Importing
import Localization
import Texts

extension LibrarySession {
  /// The gallery that a launch is about: the one it names, or one named after its lone folder.
  package func galleryName(given name: String?, for plans: [ImportPlan]) async throws -> String? {
    guard name == nil, plans.count == 1 else { return name }
    return try await imports.importer.folderName(of: plans[0])
  }

  /// A nil name takes the next free "Gallery N".
  package func createGallery(
    named name: String? = nil, before anchor: GalleryID? = nil,
    then done: @escaping @MainActor (GalleryID) -> Void
  ) {
    perform(.createGallery(name: name, before: anchor), previewedBy: nil) { $0?.gallery.map(done) }
  }

  package func renameGallery(_ id: GalleryID, to name: String) {
    perform(.renameGallery(id, name))
  }

  package func trashGallery(_ id: GalleryID) {
    let name: String = gallery(id)?.name.shortened(to: 40) ?? ""
    perform(.trashGallery(id), previewedBy: nil) { [weak self] effect in
      guard let self, let effect, effect.inverse != .nothing else { return }
      notify(Notice(tr("“\(name)” moved to the trash"), action: undoAction(for: effect)))
    }
  }

  package func findOrCreateGallery(named name: String) async throws -> GalleryID {
    let (id, galleries): (GalleryID, [Gallery]) = try await library.run {
      (try $0.findOrCreateGallery(named: name), try $0.galleries())
    }
    update(galleries: galleries)
    return id
  }
}
