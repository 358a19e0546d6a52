import DragDrop
import GalleryModel
import Scheduling

/// A reference window that shows one picture: a drop is added to its gallery, and shown next.
@MainActor
package final class ReferenceDropTarget: DropInteractionDelegate {
  package let interaction: DropInteraction = DropInteraction()

  private let viewer: Viewer
  private let intake: DropIntake
  private let transfers: TransferCommands
  /// Waits for a dropped picture to load.
  private var arrival: Reaction?

  init(viewer: Viewer, intake: DropIntake, transfers: TransferCommands) {
    self.viewer = viewer
    self.intake = intake
    self.transfers = transfers
    interaction.delegate = self
  }

  private var contents: GalleryContents { intake.navigation.contents }

  package func dropInteraction(_ interaction: DropInteraction, canHandle drop: DropSession) -> Bool
  {
    drop.mayHoldPictures
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    guard let container = contents.source.dropContainer else { return DropProposal(.forbidden) }
    guard drop.itemCount != 1 || drop.firstPictureID != viewer.current else {
      return DropProposal(.cancel)
    }
    return DropProposal(Transfer(drop, to: container)?.operation ?? .copy)
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    guard let container = contents.source.dropContainer else { return }
    guard let transfer = Transfer(drop, to: container) else {
      let pending = intake.drops.begin(in: contents)
      pending.didSave = { [weak self] in self?.show($0.first) }
      drop.loadOffer { [intake] in await intake.read($0, for: pending) }
      return
    }
    if let own = contents.ordered(PictureSet(transfer.ids)).first { return show(own) }
    transfers.send(transfer, to: Destination(container)) { [weak self] in self?.show($0.first) }
  }

  private func show(_ id: PictureID?) {
    guard let id else { return }
    arrival = Reaction { [weak self, contents] in
      guard contents.slots[id.slot]?.isPlaceholder == false else { return }
      Task {
        self?.arrival = nil
        self?.viewer.open(id)
      }
    }
  }
}
