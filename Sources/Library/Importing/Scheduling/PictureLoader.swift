import GalleryStore
import Imaging
import Scheduling

/// What a scheduler needs of the `Importer`. Tests put in one whose loads end when they are told to.
package protocol PictureLoader: Sendable {
  func load(_ plan: ImportPlan, priority: Priority, progress: @escaping @Sendable (Double) -> Void)
    async throws -> StagedPicture
  /// A stand-in for a picture that is still to be loaded, if its file has one.
  func embeddedPreview(of plan: ImportPlan) async -> Decoded?

  /// Removes the files that were spooled for a plan. The call blocks.
  func removeSpooledFiles(of plan: ImportPlan)
}

extension Importer: PictureLoader {}
