import GalleryModel
import GalleryStore
import Importing
import Localization
import Scheduling
import Texts

/// Gets lost originals again from where they came from.
@MainActor
package struct RepairCommands {
  let importer: Importer
  let reader: LibraryReader
  let editor: WindowEditor
  let notices: Inbox<Notice>

  package func refetch(_ ids: [PictureID]) async {
    do {
      var seen: Set<String> = []
      var problems: [String] = []
      for picture in try await reader.run({ try $0.pictures.all(ids) }) {
        guard let original = picture.original, seen.insert(original.sha256).inserted else {
          continue
        }
        do {
          try await refetchIfLost(original, of: picture)
        } catch {
          let outcome = tr("“\(picture.title.shortened(to: 40))” could not be fetched again.")
          problems.append(sentences(outcome, explain(error)))
        }
      }
      if let first = problems.first { notices.post(Notice(first, problems: problems)) }
    } catch {
      editor.report(tr("Nothing was fetched."), because: error)
    }
  }

  private func refetchIfLost(_ original: Original, of picture: Picture) async throws {
    let isSound = try await BlockingQueue.files.run { [location = reader.location] _ in
      FileFault(of: original, in: location) == nil
    }
    // A file that the user has put back needs no fetching, but its cells must look at it again.
    guard !isSound else { return editor.write { try $0.importEdits.announceRepair(of: original) } }
    let origins = try await reader.run { try $0.originals.origins(of: original) }
    let staged = try await importer.refetch(picture, from: origins)
    editor.write { try $0.importEdits.repair(with: staged) }
  }
}
