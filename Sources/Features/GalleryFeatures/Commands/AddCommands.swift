import DragDrop
import Exchange
import GalleryModel
import Importing
import Localization
import Scheduling

/// The ways to add pictures without a drag, and to cancel or retry their loading.
@MainActor
package struct AddCommands {
  let intake: DropIntake
  let drops: PendingDrops
  let imports: ImportMonitor
  let editor: WindowEditor
  let navigation: Navigation
  let viewport: GridViewport
  let board: BoardLanding
  let notices: Inbox<Notice>

  /// Whether any drop is being read or any picture is loading.
  package var isBusy: Bool { imports.isLoading || !drops.isEmpty }

  /// Adds at the end of the window's gallery, and scrolls there.
  package func add(_ plans: [ImportPlan]) {
    guard !plans.isEmpty else { return }
    navigation.goWherePicturesCanBeAdded()
    let drop = intake.add(plans, to: navigation.contents, at: board.beginAdding())
    if navigation.contents.isLoaded { viewport.collection.reveal(drop.placeholder.id) }
  }

  /// Adds at the end, and returns once the pictures have begun to load, if that is soon.
  package func add(_ plans: [ImportPlan], waitingAtMost limit: Duration) async {
    guard !plans.isEmpty else { return }
    await intake.add(plans, to: navigation.contents).waitUntilSaved(atMost: limit)
  }

  /// Puts in a blank page after the selection or the focused heading, or at the end.
  package func addBlankPage(to selection: SelectionModel) {
    let contents = selection.contents
    let neighbour = selection.orderedIDs.last ?? contents.slots.itemIDs.last?.picture
    let drop = drops.begin(in: contents, before: selection.slotAfter)
    viewport.collection.reveal(drop.placeholder.id)
    intake.run(drop) { [reader = editor.reader, spool = intake.importer.spool] in
      let image = try await reader.run { library in
        try neighbour.flatMap { try library.pictures[$0]?.image }
      }
      return try await BlockingQueue.files.run { _ in [try BlankPage.plan(beside: image, in: spool)]
      }
    }
  }

  /// Adds what the user typed: URLs or absolute paths, one a line.
  package func add(typed text: String) {
    var plans: [ImportPlan] = []
    var firstProblem: (any Error)?
    for line in SourceLines.lines(ofTyped: text) {
      do { plans += try Self.plans(onTypedLine: line) } catch {
        firstProblem = firstProblem ?? error
      }
    }
    if let firstProblem {
      let outcome = plans.isEmpty ? tr("Nothing was added.") : tr("Not everything was added.")
      notices.post(Notice(outcome, because: firstProblem))
    }
    add(plans)
  }

  /// Imports a file that the user chose as a collection.
  package func importCollection(uri: String) async {
    guard let path = FileURI.path(of: uri) else {
      let error = GestureError.notLocal(uri: uri.withoutLogin)
      return notices.post(Notice(tr("Nothing was imported."), because: error))
    }
    await intake.importCollection(at: path)
  }

  /// Makes nested galleries of a folder that the user chose.
  package func importFolder(uri: String) async {
    do {
      try await intake.addTree(of: SourceReference.file(uri).plan, at: .end)
    } catch {
      notices.post(Notice(tr("Nothing was imported."), because: error))
    }
  }

  /// Cancels a placeholder, whether it is one picture's or a whole drop's.
  package func cancel(_ slot: SlotID) {
    if let id = slot.picture { intake.cancelImports(of: [id]) } else { drops.cancel(slot) }
  }

  /// Keeps the pictures that have arrived.
  package func cancelAll() {
    drops.cancelAll()
    intake.cancelImports(of: imports.loadingIDs)
  }

  /// Loads failed pictures again, and goes on with those that a pause has stopped.
  package func retry(_ ids: [PictureID]) {
    editor.write {
      for id in ids { try $0.importEdits.retry(id) }
    } then: { saved in
      if saved != nil { imports.resume() }
    }
  }

  /// Adds what another application has put on the clipboard. It returns once that has been read.
  func paste(_ offer: ItemProvider) async {
    let drop = board.beginAdding() ?? drops.begin(in: navigation.contents)
    viewport.collection.reveal(drop.placeholder.id)
    await intake.read(offer, for: drop, orThrow: .emptyClipboard)
  }

  private static func plans(onTypedLine line: [UInt8]) throws -> [ImportPlan] {
    let found = ListLine.plans(on: line)
    guard found.isEmpty else { return found }
    let text = String(decoding: line, as: UTF8.self)
    if let bare = SourceReference(withoutScheme: text) { return [bare.plan] }
    if SourceReference.isMeantAsURL(line) { throw DownloadError(invalidURL: text) }
    throw GestureError.notAURL(text: text.afterAnyLogin)
  }
}
