import DragDrop
import GalleryModel
import Localization

/// Copy and Paste.
@MainActor
package struct ClipboardCommands {
  /// Marks the clipboard as holding `CopiedPictures`, so that titles and notes are pasted too.
  private static let ownPicturesType: String = "application/x-salon-pictures"

  let copied: CopiedPictures
  let selection: SelectionModel
  let navigation: Navigation
  let handOuts: HandOuts
  let transfers: TransferCommands
  let adding: AddCommands
  let details: PictureDetails
  let announcements: Inbox<String>

  /// What Copy puts on the clipboard: the same as a drag offers. Nil if there is nothing to put.
  package func copy() async -> ItemProvider? {
    let ids = selection.orderedIDs
    let source = selection.contents.source
    guard let first = ids.first else { return nil }
    var original: Original?
    do {
      if ids.count == 1 { original = try await details.load(first)?.original }
    } catch {
      handOuts.notices.post(Notice(tr("Nothing was copied."), because: error))
      return nil
    }
    let handOut = handOuts.begin()
    let providers = ids.map { handOut.provider(for: $0, withBytesOf: original) }
    let content = ItemProvider.combining { providers }
    content.register(Self.ownPicturesType, visibility: .ownProcess) { [] }
    copied.transfer = Transfer(ids, from: source, moves: false)
    announcements.post(tr("Copied \(details.name(of: ids))"))
    return content
  }

  package func paste(_ offer: ItemProvider) async {
    navigation.goHome()
    guard offer.registeredTypes.contains(Self.ownPicturesType), let transfer = copied.transfer
    else {
      return await adding.paste(offer)
    }
    let home = navigation.home
    // The first paste takes pictures out of the trash, and later ones copy them.
    copied.transfer = Transfer(transfer.ids, from: .gallery(home), moves: false)
    transfers.send(transfer, to: Destination(home)) { navigation.reveal($0, in: home) }
  }
}
