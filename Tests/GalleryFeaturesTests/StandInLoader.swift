import GalleryStore
import Imaging
import Importing
import Scheduling

/// Loads pictures with the real importer, unless a test has put something in its place.
@MainActor
final class StandInLoader {
  private struct Loader: PictureLoader {
    let standIn: StandInLoader
    let importer: Importer

    func load(
      _ plan: ImportPlan, priority: Priority, progress: @escaping @Sendable (Double) -> Void
    ) async throws -> StagedPicture {
      if let load = await standIn.load { return try await load(plan) }
      return try await importer.load(plan, priority: priority, progress: progress)
    }

    func embeddedPreview(of plan: ImportPlan) async -> Decoded? {
      await importer.embeddedPreview(of: plan)
    }

    func removeSpooledFiles(of plan: ImportPlan) {
      importer.removeSpooledFiles(of: plan)
    }
  }

  var load: (@MainActor (ImportPlan) async throws -> StagedPicture)?

  func wrapping(_ importer: Importer) -> any PictureLoader {
    Loader(standIn: self, importer: importer)
  }
}
