import DragDrop
import GalleryModel
import Localization

/// Cut, Copy and Paste.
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
  let notices: Inbox<Notice>
  let announcements: Inbox<String>

  /// What Copy or Cut puts on the clipboard: the same as a drag offers. Nil if there is nothing to
  /// put. Cut pictures stay where they are until they are pasted.
  package func copy(cutting: Bool = false, originals: Bool = false) -> ItemProvider? {
    let ids = selection.orderedIDs
    guard !ids.isEmpty else { return nil }
    let handOut = handOuts.begin(givingOriginals: originals)
    let providers = ids.map(handOut.provider(for:))
    let content = ItemProvider.combining { providers }
    handOut.offerThroughPortal(in: content) { ids }
    guard originals else { return marked(content, asHolding: ids, cutting: cutting) }
    // A paste in Salon takes these as files, since a copy of the pictures would bring their adjustments.
    announcements.post(tr("Copied \(details.name(of: ids))"))
    return content
  }

  /// What Copy as Image puts on the clipboard, for editors that paste no files.
  package func copyImage() -> ItemProvider? {
    guard let picture = selection.solePicture, let image = picture.image else { return nil }
    return marked(handOuts.begin().provider(forBytesOf: image), asHolding: [picture.id])
  }

  private func marked(_ content: ItemProvider, asHolding ids: [PictureID], cutting: Bool = false)
    -> ItemProvider
  {
    content.register(Self.ownPicturesType, visibility: .ownProcess) { [] }
    copied.transfer = Transfer(ids, from: selection.contents.source, moves: cutting)
    let name = details.name(of: ids)
    if cutting {
      notices.post(Notice(tr(ids.count, "\(name) will be moved when you paste")))
    } else {
      announcements.post(tr("Copied \(name)"))
    }
    return content
  }

  package func paste(_ offer: ItemProvider) async {
    navigation.goWherePicturesCanBeAdded()
    guard offer.registeredTypes.contains(Self.ownPicturesType), let transfer = copied.transfer
    else {
      return await adding.paste(offer)
    }
    let home = navigation.home
    // The first paste moves what was cut or is in the trash, and later ones copy it.
    copied.transfer = Transfer(transfer.ids, from: .gallery(home), moves: false)
    transfers.send(transfer, to: Destination(home, at: selection.insertionPoint)) {
      navigation.reveal($0, in: home)
    }
  }
}
