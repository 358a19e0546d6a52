import DragDrop
import GalleryModel
import Imaging

/// What a drop on the grid means.
@MainActor
final class GridDropTarget: CollectionDropDelegate {
  private let navigation: Navigation
  private let pictures: PictureCommands
  private let transfers: TransferCommands
  private let intake: DropIntake
  private let drops: PendingDrops
  private let decoders: DecoderPool
  /// Whether all the pictures of a drag from the shelf are in a source. It is asked at every motion.
  private var pileCheck: (source: Source, isAllThere: Bool)?

  init(
    navigation: Navigation, pictures: PictureCommands, transfers: TransferCommands,
    intake: DropIntake,
    drops: PendingDrops, decoders: DecoderPool
  ) {
    self.navigation = navigation
    self.pictures = pictures
    self.transfers = transfers
    self.intake = intake
    self.drops = drops
    self.decoders = decoders
  }

  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool {
    session.mayHoldPictures
  }

  func collectionView(_ view: CollectionView, dropSessionDidEnter session: DropSession) {
    pileCheck = nil
    if session.localDragSession == nil { decoders.warmUp(count: 1) }
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession) -> Float {
    Tile.loadingAspectRatio
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession, destination: DropDestination
  ) -> DropProposal {
    guard let container = navigation.source.dropContainer else { return DropProposal(.forbidden) }
    return DropProposal(transfer(of: session, to: container)?.operation ?? .copy, intent: .insertAt)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    let contents = navigation.contents
    guard let container = contents.source.dropContainer else { return }
    guard let transfer = transfer(of: coordinator.session, to: container) else {
      let drop = drops.begin(
        in: contents, at: coordinator.drop(toPlaceholder: drops.newPlaceholderID()))
      coordinator.session.loadOffer { [intake] in await intake.read($0, for: drop) }
      return
    }
    if transfer.origin == contents.source {
      pictures.move(transfer.ids, in: contents, before: coordinator.destination.before)
      if !view.isSource(of: coordinator.session) {
        navigation.reveal(transfer.ids, in: navigation.home)
      }
    } else {
      send(
        transfer, to: container,
        holdingGapWith: coordinator.drop(toPlaceholder: drops.newPlaceholderID()))
    }
    for item in coordinator.items where transfer.moves {
      if let id = item.localObject as? PictureID { coordinator.drop(item, toItem: id.slot) }
    }
  }

  /// A pile whose pictures are all in this gallery moves as if it had been lifted here.
  private func transfer(of session: DropSession, to container: Destination.Container) -> Transfer? {
    guard let transfer = Transfer(session, to: container) else { return nil }
    guard transfer.isPile else { return transfer }
    let contents = navigation.contents
    if pileCheck?.source != contents.source, contents.isLoaded {
      pileCheck = (contents.source, contents.ordered(Set(transfer.ids)).count == transfer.ids.count)
    }
    guard pileCheck?.source == contents.source, pileCheck?.isAllThere == true else {
      return transfer
    }
    return Transfer(transfer.ids, from: contents.source, moves: true)
  }

  private func send(
    _ transfer: Transfer, to container: Destination.Container,
    holdingGapWith placeholder: PlaceholderContext
  ) {
    let contents = navigation.contents
    let destination = Destination(container, before: contents.anchor(at: placeholder.id))
    transfers.send(transfer, to: destination, preview: .placeholder) { [navigation] ids in
      placeholder.deletePlaceholder()
      if navigation.contents === contents { navigation.reveal(ids, in: navigation.home) }
    }
  }
}
