import DragDrop
import GalleryModel
import Importing
import Localization
import Texts

/// What the menus and shortcuts do. Each has the effect of the drag that it stands for.
extension Grid {
  /// Whether the cursor is on a download that failed, for which a menu offers "Retry".
  package var canRetry: Bool {
    selection.cursor.flatMap { session.details[$0] }?.state == .failed && !selection.ids.isEmpty
      && contents.scope != .trash
  }

  package var canRefetch: Bool {
    selection.cursor.flatMap { session.details[$0]?.original }.map(session.details.isMissing)
      == true && !selection.ids.isEmpty
  }

  package func selectAll() {
    selection.replace(with: Set(contents.slots.slots.pictures))
    placeCursor()
  }

  package func trashSelection() {
    guard contents.scope != .trash else { return }
    let ids: [PictureID] = selectedIDs
    session.trash(ids)
    // So that Delete can be pressed again for the next picture.
    if !ids.isEmpty, let next = selection.cursor { selection = Selection([next]) }
  }

  /// Sorts the selection among its own places, or the whole gallery if at most one is selected.
  package func sort(by order: PictureOrder) {
    if let gallery = contents.gallery {
      session.sort(selection.ids.count > 1 ? selectedIDs : nil, in: gallery, by: order)
    }
  }

  package func sendSelection(to gallery: GalleryID, moves: Bool) {
    session.send(Transfer(selectedIDs, from: contents.scope, moves: moves), to: gallery)
  }

  package func retrySelection() {
    session.imports.retry(selectedIDs)
  }

  /// To the `start` or the `end`, or past one neighbour: `previous` or `next`.
  package func moveSelection(_ move: CursorMove) {
    let ids: [PictureID] = selectedIDs
    let slots: [Slot] = contents.slots.slots
    guard let first = ids.first, let low = contents.slots.position(of: first.slot),
      let high = ids.last.flatMap({ contents.slots.position(of: $0.slot) })
    else { return }
    let position: Int =
      switch move {
      case .start: 0
      case .end: slots.count
      case .previous, .up, .pageUp: max(low - 1, 0)
      case .next, .down, .pageDown: high + 2
      }
    session.move(ids, in: contents, before: slots.dropFirst(position).first?.id)
    collection.reveal(first.slot)
    let place: Int = (contents.slots.position(of: first.slot) ?? 0) + 1
    announce(
      tr(
        "Moved \(session.subject(count: ids.count, first: first)) to position \(grouped(place)) of \(grouped(slots.count))"
      )
    )
  }

  /// What Copy puts on the clipboard: the same as a drag offers. Nil if nothing is selected.
  package func clipboardContent() async -> ItemProvider? {
    let ids: [PictureID] = selectedIDs
    guard let first = ids.first else { return nil }
    var original: Original?
    do {
      if ids.count == 1 { original = try await session.details.load(ids).first?.original }
    } catch {
      session.notify(Notice(tr("Nothing was copied"), because: error))
      return nil
    }
    let drag = PictureDrag(from: contents.scope, session: session)
    let providers: [ItemProvider] = ids.map {
      drag.item(for: $0, withBytesOf: original).itemProvider
    }
    announce(tr("Copied \(session.subject(count: ids.count, first: first))"))
    let content: ItemProvider = ItemProvider.combining { providers }
    content.register(Self.ownPicturesType, visibility: .ownProcess) { [] }
    session.copied = Transfer(ids, from: contents.scope, moves: false)
    return content
  }

  /// Marks the clipboard as holding `session.copied`, so that titles and notes are pasted too.
  private static let ownPicturesType: String = "application/x-salon-pictures"

  package func paste(_ offer: ItemProvider) async {
    show(home)
    if offer.registeredTypes.contains(Self.ownPicturesType), let copied = session.copied {
      // The first paste takes pictures out of the trash, and later ones copy them.
      session.copied = Transfer(copied.ids, from: .gallery(home), moves: false)
      return session.send(copied, to: home) { [weak self, home] in self?.reveal($0, in: home) }
    }
    let intake: Intake = session.imports.begin(in: contents, before: nil)
    collection.reveal(intake.placeholder.id)
    await session.imports.read(offer, for: intake, named: tr("the clipboard"))
  }

  /// Adds at the end, and scrolls there.
  package func add(_ plans: [ImportPlan]) {
    guard !plans.isEmpty else { return }
    show(home)
    let placeholder: SlotID = session.imports.add(plans, to: contents)
    if contents.isLoaded { collection.reveal(placeholder) }
  }

  /// Adds what the user typed: addresses or absolute paths, one a line.
  package func add(addresses text: String) {
    let lines: [[UInt8]] = SourceLines.lines(ofTyped: text)
    var (plans, problems): ([ImportPlan], [any Error]) = ([], [])
    for line in lines {
      let found: [SourceReference] = SourceReference.all(inWritten: line)
      let written = String(decoding: line, as: UTF8.self)
      if !found.isEmpty {
        plans += found.map(\.plan)
      } else if let bare = SourceReference(withoutScheme: written) {
        plans.append(bare.plan)
      } else if SourceReference.isMeantAsURL(line) {
        problems.append(DownloadError(invalidURL: written))
      } else {
        let shown: String = written.afterAnyLogin.shortened(to: 60)
        problems.append(Refusal(tr("“\(shown)” is not an address")))
      }
    }
    if let first = problems.first {
      session.notify(
        Notice(
          plans.isEmpty ? tr("Nothing was added") : tr("Not everything was added"), because: first))
    }
    add(plans)
  }
}
