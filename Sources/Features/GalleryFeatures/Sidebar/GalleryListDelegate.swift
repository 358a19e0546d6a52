import DragDrop
import GalleryModel
import Importing

/// What drags from the list of galleries carry, and what drops on it mean.
@MainActor
final class GalleryListDelegate: CollectionDragDelegate, CollectionDropDelegate {
  /// The gap for a new gallery is less than half a row high, so that the row below it stays under
  /// the pointer when it closes.
  private static let newGalleryAspectRatio: Float = 2.4
  /// The middle of a row's cover, into which dropped pictures shrink.
  private static let cover: Rect = Rect(x: 16, y: 16, width: 20, height: 20)

  private let list: GalleryList
  private let commands: GalleryCommands
  private let transfers: TransferCommands
  private let intake: DropIntake
  private let handOuts: HandOuts
  private let newGallery: NewGalleryTarget

  init(
    list: GalleryList, commands: GalleryCommands, transfers: TransferCommands, intake: DropIntake,
    handOuts: HandOuts, newGallery: NewGalleryTarget
  ) {
    self.list = list
    self.commands = commands
    self.transfers = transfers
    self.intake = intake
    self.handOuts = handOuts
    self.newGallery = newGallery
  }

  func collectionView(_ view: CollectionView, itemsForBeginning drag: DragSession, at id: SlotID)
    -> [DragItem]
  {
    guard let gallery = list.gallery(in: id) else { return [] }
    let provider = handOuts.begin().provider(for: gallery)
    return [DragItem(itemProvider: provider, localObject: gallery.id, sourceID: id)]
  }

  /// A dragged row is shown by its cover alone.
  func collectionView(_ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect)
    -> DragPreviewParameters
  {
    DragPreviewParameters(
      visibleRect: Self.cover.inset(by: -10), cornerRadius: CellGeometry.cornerRadius)
  }

  func collectionView(_ view: CollectionView, canHandle drop: DropSession) -> Bool {
    drop.localDragSession != nil || OfferType.mayHoldPictures(drop.offeredTypes)
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor drop: DropSession) -> Float {
    drop.galleryID == nil ? Self.newGalleryAspectRatio : 1
  }

  /// A slot for a new gallery would push away the row that the pictures are on their way to.
  func collectionView(_ view: CollectionView, gapWaitsForRestIn drop: DropSession) -> Bool {
    drop.galleryID == nil
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate drop: DropSession, destination: DropDestination
  ) -> DropProposal {
    guard drop.galleryID == nil else { return DropProposal(.move, intent: .insertAt) }
    let gallery = list.gallery(in: destination.item)?.id
    let transfer = Transfer(drop, to: gallery.map { .gallery($0) } ?? .newGallery(before: nil))
    return DropProposal(
      transfer?.operation ?? .copy, intent: gallery == nil ? .insertAt : .insertInto,
      prefersFullSizePreview: false)
  }

  func collectionView(_ view: CollectionView, shouldSpringLoad id: SlotID, with drop: DropSession)
    -> Bool
  {
    drop.galleryID == nil && id != list.selected
  }

  func collectionView(_ view: CollectionView, springLoad id: SlotID) {
    list.select(id)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    let drop = coordinator.session
    let anchor = list.gallery(in: coordinator.destination.before)?.id
    if let moved = drop.galleryID {
      commands.move(moved, before: anchor)
      for item in coordinator.items { coordinator.drop(item, toItem: moved.slot) }
    } else if coordinator.proposal.intent == .insertInto,
      let gallery = list.gallery(in: coordinator.destination.item)?.id
    {
      if let transfer = Transfer(drop, to: .gallery(gallery)) {
        transfers.send(transfer, to: Destination(gallery))
      } else {
        intake.add(drop, to: gallery)
      }
      for item in coordinator.items {
        coordinator.drop(item, intoItem: gallery.slot, rect: Self.cover)
      }
    } else {
      newGallery.makeGallery(of: drop, before: anchor)
    }
  }
}
