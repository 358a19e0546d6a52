import DragDrop
import GalleryModel
import Observation

/// The New Gallery button as a destination: a drop makes a gallery at the end of the list.
@MainActor @Observable
package final class NewGalleryTarget: DropInteractionDelegate {
  package let interaction: DropInteraction = DropInteraction()
  package private(set) var isHovered: Bool = false

  private let transfers: TransferCommands
  private let intake: DropIntake

  init(transfers: TransferCommands, intake: DropIntake) {
    self.transfers = transfers
    self.intake = intake
    interaction.delegate = self
  }

  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    isHovered = true
    let transfer = Transfer(drop, to: .newGallery(before: nil))
    return DropProposal(transfer?.operation ?? .copy, prefersFullSizePreview: false)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    isHovered = false
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    isHovered = false
    makeGallery(of: drop, before: nil)
  }

  func makeGallery(of drop: DropSession, before anchor: GalleryID?) {
    if let transfer = Transfer(drop, to: .newGallery(before: anchor)) {
      transfers.send(transfer, to: Destination(.newGallery(before: anchor)))
    } else {
      drop.loadOffer { [intake] in await intake.addGallery(from: $0, before: anchor) }
    }
  }
}
