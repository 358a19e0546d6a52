import DragDrop
import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix
import Scheduling

/// Puts another picture in the place of one: what was dropped on the viewer, or a larger copy.
@MainActor
package struct ReplaceCommands {
  let editor: WindowEditor
  let importer: Importer
  let viewer: Viewer
  let notices: Inbox<Notice>

  func replace(_ old: PictureID, with new: PictureID) {
    replace(old) { try $0.apply(.replace(old, with: new)) }
  }

  /// Returns as soon as the offer's source is no longer needed.
  func replace(_ old: PictureID, withOffer offer: ItemProvider) async {
    do {
      let plans = try await importer.plans(in: offer)
      let loading = Task { [importer] in
        await load(plans, replacing: old)
        await BlockingQueue.files.cleanUp { importer.spool.removeFiles(of: plans) }
      }
      guard plans.count == 1, plans[0].host != nil else { return }
      let cancel = Notice.Action(label: tr("Cancel")) { loading.cancel() }
      notices.post(Notice(tr("Downloading the new picture…"), action: cancel))
    } catch {
      reportFailure(error)
    }
  }

  /// Tries again for the larger copies that did not load when a picture was added.
  package func fetchLargerCopy(of picture: Picture) async {
    guard let original = picture.original else { return }
    do {
      let addresses = try await editor.reader.run { try $0.metadata.largerCopies(of: original) }
      guard let last = addresses.last else { return }
      notices.post(Notice(tr("Downloading the new picture…")))
      var plan = ImportPlan(
        candidates: addresses.dropLast().map(Candidate.guess) + [.download(last)],
        caption: picture.title,
        source: last, page: picture.page)
      plan.allowsDuplicate = true
      let staged = try await importer.load(plan, priority: .visible)
      let (new, old) = (staged.original.facts, original.facts)
      if new.width * new.height > old.width * old.height {
        return replace(picture.id) { try $0.importEdits.replace(picture.id, with: staged) }
      }
      await BlockingQueue.files.cleanUp { FileSystem.removeOrWarn(staged.file) }
      editor.write { try $0.importEdits.dismissLargerCopies(of: original) }
      notices.post(Notice(tr("The other copy is no larger, so this one stays.")))
    } catch {
      notices.post(Notice(tr("The larger copy did not load."), because: error))
    }
  }

  /// The old picture is touched only once the new one is whole.
  private func load(_ plans: [ImportPlan], replacing old: PictureID) async {
    guard plans.count == 1, var plan = plans.first else {
      return reportFailure(GestureError.severalReplacements)
    }
    plan.allowsDuplicate = true
    do {
      let staged = try await importer.load(plan, priority: .visible)
      replace(old) { try $0.importEdits.replace(old, with: staged) }
    } catch is CancellationError {
      notices.post(Notice(tr("The picture was not replaced.")))
    } catch {
      reportFailure(ImportFailure(label: plan.label, error: error))
    }
  }

  private func replace(_ old: PictureID, _ work: @escaping @Sendable (Transaction) throws -> Effect)
  {
    let isShown = viewer.current == old
    editor.perform(work) { effect in
      guard let effect, let new = effect.pictures.first else { return }
      if isShown { viewer.open(new) }
      notices.post(
        Notice(
          tr("Picture replaced. The old one is in the trash."),
          action: editor.undoAction(for: effect)))
    }
  }

  private func reportFailure(_ error: any Error) {
    notices.post(Notice(tr("The picture was not replaced."), because: error))
  }
}
