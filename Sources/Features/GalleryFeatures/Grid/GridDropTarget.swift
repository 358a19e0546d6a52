import DragDrop
import GalleryModel
import Imaging
import Localization
import Texts

/// What a drop on the grid means.
@MainActor
final class GridDropTarget: CollectionDropDelegate {
  private let navigation: Navigation
  private let pictures: PictureCommands
  private let transfers: TransferCommands
  private let intake: DropIntake
  private let drops: PendingDrops
  private let decoders: DecoderPool
  private let sections: SectionCommands
  private let marks: MarkCommands
  private let hint: DropHint
  /// Whether all the pictures of a drag from the shelf are in a source. It is asked at every motion.
  private var pileCheck: (source: Source, isAllThere: Bool)?

  init(
    navigation: Navigation, pictures: PictureCommands, transfers: TransferCommands,
    intake: DropIntake,
    drops: PendingDrops, decoders: DecoderPool, sections: SectionCommands, marks: MarkCommands,
    hint: DropHint
  ) {
    self.navigation = navigation
    self.pictures = pictures
    self.transfers = transfers
    self.intake = intake
    self.drops = drops
    self.decoders = decoders
    self.sections = sections
    self.marks = marks
    self.hint = hint
  }

  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool {
    session.mayHoldPictures || session.section != nil || session.tag != nil
  }

  func collectionView(_ view: CollectionView, dropSessionDidEnter session: DropSession) {
    pileCheck = nil
    if session.localDragSession == nil { decoders.warmUp(count: 1) }
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession) -> Float {
    session.section == nil ? Tile.loadingAspectRatio : Slot.Heading.folded.rawValue
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession, destination: DropDestination
  ) -> DropProposal {
    if let tag = session.tag { return proposal(for: tag, at: session.location, in: view) }
    if let section = session.section { return proposal(for: section, before: destination.before) }
    if navigation.contents.isRanked, navigation.source.gallery != nil,
      session.localDragSession != nil
    {
      hint.show(tr("These pictures are ranked. Close the filter to put them in order."))
      return DropProposal(.forbidden)
    }
    guard let container = navigation.source.dropContainer else {
      return refusal(of: session, in: view)
    }
    hint.show(nil)
    let heading = destination.item?.section.flatMap { navigation.contents.outline[$0] }
    let isIntoFold = heading?.section.isFolded == true
    return DropProposal(
      transfer(of: session, to: container)?.operation ?? .copy,
      intent: isIntoFold ? .insertInto : .insertAt, prefersFullSizePreview: !isIntoFold)
  }

  func collectionView(_ view: CollectionView, dropSessionDidExit session: DropSession) {
    hint.show(nil)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    let targets = hint.pictures
    hint.show(nil)
    if let tag = coordinator.session.tag {
      marks.tag(navigation.contents.ordered(targets), with: tag.name)
    } else if let section = coordinator.session.section {
      sections.move(section.id, before: coordinator.destination.before?.section)
    } else {
      dropPictures(with: coordinator, in: view)
    }
  }

  /// A tag goes to the picture under the pointer, or to the whole selection if that is in it.
  private func proposal(for tag: Tag, at point: Point, in view: CollectionView) -> DropProposal {
    guard let id = view.cell(near: point, within: 6)?.slot?.id.picture,
      !navigation.source.holdsTrash
    else {
      hint.show(nil)
      return DropProposal(.cancel)
    }
    let targets = marks.selection.contains(id) ? marks.selection.value.ids : [id]
    hint.show(tagging: targets, with: tag)
    return DropProposal(.copy)
  }

  /// The hint names the place, since the gap may lie beyond the end of a long section.
  private func proposal(for section: Section, before slot: SlotID?) -> DropProposal {
    guard section.gallery == navigation.source.gallery else {
      hint.show(
        tr(
          "A section moves only within its gallery. Drop it on the sidebar to make a gallery of it."
        ))
      return DropProposal(.forbidden)
    }
    let earlier = navigation.contents.sections.prefix { $0.id != slot?.section }
    let above = earlier.last { $0.id != section.id }
    hint.show(
      above.map { tr("Move after “\($0.name.shortened(to: 40))”") }
        ?? tr("Make it the first section"))
    return DropProposal(.move, intent: .insertAt)
  }

  private func refusal(of session: DropSession, in view: CollectionView) -> DropProposal {
    guard navigation.source.mergesCopies else { return DropProposal(.forbidden) }
    if view.isSource(of: session) {
      hint.show(tr("These pictures can be put in order only in their galleries"))
    } else if navigation.source.smartGallery != nil {
      hint.show(tr("A smart gallery holds only what its query finds"))
    } else {
      hint.show(tr("Drop pictures on a gallery in the sidebar"))
    }
    return DropProposal(.forbidden)
  }

  private func dropPictures(with coordinator: DropCoordinator, in view: CollectionView) {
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
      if !view.isSource(of: coordinator.session), coordinator.proposal.intent == .insertAt {
        navigation.reveal(transfer.ids, in: navigation.home)
      }
    } else {
      send(
        transfer, to: container,
        holdingGapWith: coordinator.drop(toPlaceholder: drops.newPlaceholderID()))
    }
    if coordinator.proposal.intent == .insertInto, let heading = coordinator.destination.item {
      let middle = Rect(x: view.width / 2 - 24, y: 10, width: 16, height: 16)
      for item in coordinator.shownItems { coordinator.drop(item, intoItem: heading, rect: middle) }
      return
    }
    for item in coordinator.shownItems where transfer.moves {
      if let id = item.localObject as? PictureID { coordinator.drop(item, toItem: id.slot) }
    }
  }

  /// A pile whose pictures are all in this gallery moves as if it had been lifted here.
  private func transfer(of session: DropSession, to container: Destination.Container) -> Transfer? {
    guard let transfer = Transfer(session, to: container) else { return nil }
    guard transfer.isPile else { return transfer }
    let contents = navigation.contents
    if pileCheck?.source != contents.source, contents.isLoaded {
      pileCheck = (
        contents.source, contents.ordered(PictureSet(transfer.ids)).count == transfer.ids.count
      )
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
    let destination = Destination(container, at: contents.anchor(at: placeholder.id))
    transfers.send(transfer, to: destination, preview: .placeholder) { [navigation] ids in
      placeholder.deletePlaceholder()
      if navigation.contents === contents { navigation.reveal(ids, in: navigation.home) }
    }
  }
}
