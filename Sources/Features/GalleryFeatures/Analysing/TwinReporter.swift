import Analysis
import GalleryModel
import GalleryStore
import Localization
import Messages
import Posix

/// Says so when a drop has brought near copies of pictures that their gallery had, and offers to keep the larger.
@MainActor
struct TwinReporter {
  private typealias Twins = DropCheck.Twins

  let check: DropCheck
  let reader: LibraryReader
  let editor: WindowEditor
  let notices: Inbox<Notice>

  func report(twinsOf added: [PictureID]) {
    guard (1...DropCheck.mostPictures).contains(added.count) else { return }
    Task {
      do {
        let twins = try await twins(of: added)
        guard !twins.isEmpty else { return }
        let keep = Notice.Action(label: tr("Keep the Larger")) { keepLarger(of: twins) }
        notices.post(Notice(Self.text(for: twins), action: keep, isImportant: true))
      } catch {
        Console.warn(tr("The new pictures were not compared with the old."), because: error)
      }
    }
  }

  private func twins(of added: [PictureID]) async throws -> [Twins] {
    let (new, old) = try await reader.run { library in
      let new = try library.pictures.all(added).filter { $0.lifecycle == .live }
      let addedIDs = Set(added)
      let old = try new.first.map { try library.pictures.uncroppedFiles(in: $0.gallery) } ?? []
      return (new, old.filter { !addedIDs.contains($0.picture) })
    }
    return try await check.twins(of: new, among: old, reading: reader)
  }

  private static func text(for twins: [Twins]) -> String {
    guard twins.count == 1, let new = twins[0].new.original?.facts,
      let old = twins[0].old.original?.facts
    else {
      let titles = twins.prefix(3).map { $0.old.displayTitle.shortened(to: 24) }
      let names = quotedList(titles) + (twins.count > titles.count ? ", …" : "")
      return tr(
        twins.count, "{n} new picture is nearly the same as one in this gallery: \(names)",
        "{n} new pictures are nearly the same as some in this gallery: \(names)")
    }

    let title = twins[0].old.displayTitle.shortened(to: 40)
    return tr(
      "This gallery has nearly the same picture: “\(title)”, \(old.width) × \(old.height). The new one is \(new.width) × \(new.height)."
    )
  }

  /// The larger of each pair ends up in the older one's place.
  private func keepLarger(of twins: [Twins]) {
    editor.perform { library in
      let edits: [Edit] = try twins.compactMap { twin in
        // Either may have been trashed since the offer was made.
        let both = try library.pictures.all([twin.new.id, twin.old.id]).filter {
          $0.lifecycle == .live
        }
        guard both.count == 2, let new = both[0].original, let old = both[1].original else {
          return nil
        }
        return new.isLarger(than: old)
          ? .replace(twin.old.id, with: twin.new.id) : .trash([twin.new.id])
      }
      return try library.apply(.sequence(edits))
    } then: { effect in
      guard let effect, effect.changedAnything else { return }
      let text = tr(
        twins.count, "The smaller picture is in the trash.",
        "The {n} smaller pictures are in the trash.")
      notices.post(Notice(text, action: editor.undoAction(for: effect)))
    }
  }
}
