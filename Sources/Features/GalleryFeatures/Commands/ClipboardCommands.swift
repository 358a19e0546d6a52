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
  package func copy() -> ItemProvider? {
    let ids = selection.orderedIDs
    guard !ids.isEmpty else { return nil }
    let handOut = handOuts.begin()
    let providers = ids.map(handOut.provider(for:))
    let content = ItemProvider.combining { providers }
    handOut.offerThroughPortal(in: content) { ids }
    return marked(content, asHolding: ids)
  }

  /// What Copy as Image puts on the clipboard, for editors that paste no files.
  package func copyImage() -> ItemProvider? {
    guard let picture = selection.solePicture, let original = picture.original else { return nil }
    return marked(handOuts.begin().provider(forBytesOf: original), asHolding: [picture.id])
  }

  private func marked(_ content: ItemProvider, asHolding ids: [PictureID]) -> ItemProvider {
    content.register(Self.ownPicturesType, visibility: .ownProcess) { [] }
    copied.transfer = Transfer(ids, from: selection.contents.source, moves: false)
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
