import GalleryModel
import GalleryStore
import Posix
import Scheduling

/// Why an original could not be had again.
package enum RefetchError: Error {
  case noOrigin
  case changedSince
}

extension Importer {
  /// Gets an original again from the first of its `origins` that still has the very same bytes.
  package func refetch(_ picture: Picture, from origins: [String]) async throws -> StagedPicture {
    var firstFailure: (any Error)?
    for origin in origins {
      let url = WebURL(origin)
      let plan = ImportPlan(
        candidates: [url == nil ? .file(origin) : .download(origin)], source: url?.text,
        page: picture.page)
      do {
        let staged = try await load(plan, priority: .visible)
        if staged.original.sha256 == picture.original?.sha256 { return staged }
        try await BlockingQueue.files.run { _ in FileSystem.removeOrWarn(staged.file) }
        throw RefetchError.changedSince
      } catch  where !(error is CancellationError) {
        firstFailure = firstFailure ?? ImportFailure(label: plan.label, error: error)
      }
    }
    throw firstFailure ?? RefetchError.noOrigin
  }
}
