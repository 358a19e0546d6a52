import Analysis
import DecoderProtocol
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Scheduling

/// What a window does with the model's sense of likeness. Without a model, each command offers one.
@MainActor
package struct LikenessCommands {
  let analysis: Analysis
  let importer: Importer
  let reader: LibraryReader
  let editor: WindowEditor
  let selection: SelectionModel
  let viewing: ViewerModel
  let finding: Finding
  let status: AnalysisStatus

  /// While the crop tool is out, it takes the part in its frame, and saves no crop.
  package func findLikeSelection() {
    guard var image = selection.solePicture?.image else { return }
    if let box = viewing.cropping.box {
      image.adjustments = image.adjustments.applying(.crop(box.area), to: image.original.facts.size)
    }
    finding.setText("")
    find { [image] in try await analysis.sample(of: image) }
  }

  func find(like id: PictureID) {
    find {
      guard let image = try await reader.run({ try $0.pictures[id] })?.image else {
        throw GestureError.notLoaded
      }
      return try await analysis.sample(of: image)
    }
  }

  /// Takes the first of a drop's pictures, and imports none.
  func find(likeFirstOf plans: [ImportPlan]) {
    guard let plan = plans.first else { return }
    find {
      defer {
        Task {
          await BlockingQueue.files.cleanUp { [importer] in importer.spool.removeFiles(of: plans) }
        }
      }
      return try await analysis.sample(of: plan, loadedBy: importer)
    }
  }

  /// Sorts the selection among its own places, or all that is shown if at most one is selected.
  package func sort() {
    guard let gallery = selection.contents.source.gallery else { return }
    let ids = selection.idsToSort
    Task {
      await attempt(failing: tr("Nothing was sorted.")) {
        let runs = try await reader.run {
          try $0.runs(of: ids, in: gallery).map(\.pictures).map($0.pictures.all)
        }
        let (order, unseenCount) = try await analysis.orderByLikeness(runs)
        editor.perform(.arrange(order, in: gallery))
        if unseenCount > 0 {
          editor.notices.post(
            Notice(sentences(unanalysedRemark(unseenCount), tr("Such pictures go last."))))
        }
      }
    }
  }

  private func find(_ load: @escaping @MainActor () async throws -> Analysis.Sample) {
    viewing.viewer.close()
    finding.find { await attempt(failing: tr("Its like was not looked for."), load) }
  }

  /// Nil after a failure, which has been reported.
  @discardableResult
  private func attempt<Value>(failing outcome: String, _ work: @MainActor () async throws -> Value)
    async -> Value?
  {
    do {
      return try await work()
    } catch ModelError.notInstalled {
      status.offerModel()
    } catch is CancellationError {
      // A later wish has taken its place.
    } catch {
      editor.report(outcome, because: error)
    }
    return nil
  }
}
