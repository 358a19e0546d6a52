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
  private let sections: SectionCommands

  init(transfers: TransferCommands, intake: DropIntake, sections: SectionCommands) {
    self.sections = sections
    self.transfers = transfers
    self.intake = intake
    interaction.delegate = self
  }

  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures || drop.section != nil
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    isHovered = true
    return DropProposal(Self.operation(of: drop), prefersFullSizePreview: false)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    isHovered = false
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    isHovered = false
    makeGallery(of: drop, at: .end)
  }

  /// Salon's own pictures are copied, unless Shift is held.
  static func operation(of drop: DropSession) -> DropOperation {
    if drop.section != nil { return drop.requestedOperation == .move ? .move : .copy }
    return Transfer(drop, to: .newGallery(at: .end))?.operation ?? .copy
  }

  func makeGallery(of drop: DropSession, at place: GalleryPlace) {
    if let section = drop.section {
      sections.makeGallery(of: section, at: place, moves: Self.operation(of: drop) == .move)
    } else if let transfer = Transfer(drop, to: .newGallery(at: place)) {
      transfers.send(transfer, to: Destination(.newGallery(at: place)))
    } else {
      drop.loadOffer { [intake] in await intake.addGallery(from: $0, at: place) }
    }
  }
}
