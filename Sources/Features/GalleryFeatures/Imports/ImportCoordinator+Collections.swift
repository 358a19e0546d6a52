import Exchange
import Importing
import Localization
import Posix
import Scheduling

/// Documents and other applications' collections, each of which becomes a gallery of its own.
extension ImportCoordinator {
  /// Among more files than this, one that ends like a picture is taken at its word.
  private static let mostFilesExamined: Int = 16

  /// Imports a file that the user chose as a collection.
  package func importCollection(at path: FilePath) async {
    do {
      guard
        let galleries = try await CollectionReader(importer: importer).read(path, isExpected: true)
      else {
        throw ImportFailure(
          label: path.description, error: Refusal(tr("it is no collection that Salon reads")))
      }
      add(galleries)
    } catch {
      session.notify(Notice(tr("Nothing was imported"), because: error))
    }
  }

  /// Imports the collections among the files that the user gave, and returns the rest. It comes
  /// before folders are opened, so a file met inside one is never read as a collection.
  func importCollections(among plans: [ImportPlan]) async throws -> [ImportPlan] {
    var rest: [ImportPlan] = []
    for plan in plans {
      guard
        plans.count <= Self.mostFilesExamined || !Titles.hasPictureExtension(plan.fileName ?? ""),
        let file = importer.localFile(of: plan)
      else {
        rest.append(plan)
        continue
      }
      do {
        guard
          let galleries = try await CollectionReader(importer: importer).read(
            file.path, shownAs: file.shownAs, isExpected: false)
        else {
          rest.append(plan)
          continue
        }
        add(galleries)
      } catch let failure as ImportFailure {
        session.notify(
          Notice(
            tr("“\(failure.name)” was not imported: \(explain(failure.error))"),
            problems: ["\(failure)"]))
      }
      try await BlockingQueue.files.run { [importer] _ in importer.removeSpooledFiles(of: plan) }
    }
    return rest
  }

  private func add(_ galleries: [ForeignGallery]) {
    session.perform { [weak session] effect in
      if let gallery = effect?.gallery { session?.reveal(gallery, []) }
    } _: {
      try $0.add(galleries)
    }
  }
}
