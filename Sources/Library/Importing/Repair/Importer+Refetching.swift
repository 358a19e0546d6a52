import GalleryModel
import GalleryStore
import Localization
import Posix

extension Importer {
  /// Gets an original again from the first of its `origins` that still has the very same bytes.
  package func refetch(_ picture: Picture, from origins: [String]) async throws -> StagedPicture {
    var failure: (any Error)?
    for origin in origins {
      let candidate: Candidate = WebURL(origin) == nil ? .file(origin) : .download(origin)
      let plan = ImportPlan(
        candidates: [candidate], source: WebURL(origin)?.text, page: picture.page)
      do {
        let staged: StagedPicture = try await load(plan, priority: .visible)
        if staged.original.sha256 == picture.original?.sha256 { return staged }
        FileSystem.removeOrWarn(staged.file)
        throw Refusal(tr("it holds another picture now"))
      } catch  where !(error is CancellationError) {
        failure = failure ?? ImportFailure(label: plan.label, error: error)
      }
    }
    throw failure ?? Refusal(tr("Salon does not know where it came from"))
  }
}
