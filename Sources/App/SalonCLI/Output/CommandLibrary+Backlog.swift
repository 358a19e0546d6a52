import GalleryModel
import Localization
import Posix

extension CommandLibrary {
  /// Says so if results come from an index that lacks some pictures.
  func warnOfBacklog(for query: Query, listsDuplicates: Bool = false) async throws {
    let usesModel = query.needsModel || query.phrase != nil || listsDuplicates
    // The query itself says what is wrong with a model that it needs.
    let model = usesModel ? try? await analysis.model() : nil
    guard model != nil || query.hasCue || listsDuplicates else { return }
    let missing = try await read { try $0.originals.count() } - analysis.analysedCount(by: model)
    if missing > 0 { Console.warn(explain(CommandError.unanalysed(count: missing))) }
  }

  /// The same for a gallery, if it is a smart one.
  func warnOfBacklog(inGalleryNamed name: String) async throws {
    let query = try await read { try $0.galleries[$0.requireGallery(named: name)]?.query }
    if let query { try await warnOfBacklog(for: Query(query)) }
  }
}
