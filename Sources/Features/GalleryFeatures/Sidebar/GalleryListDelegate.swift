import DragDrop
import GalleryModel
import Importing
import Localization
import Texts

/// What drags from the list of galleries carry, and what drops on it mean.
@MainActor
final class GalleryListDelegate: CollectionDragDelegate, CollectionDropDelegate {
  /// The gap for a new gallery is less than half a row high, so that the row below it stays under
  /// the pointer when it closes.
  private static let newGalleryShape: Float = 2.4
  /// The row's cover, into which pictures shrink.
  private static let cover: Rect = Rect(x: 16, y: 16, width: 20, height: 20)

  private unowned let list: GalleryList
  private var session: LibrarySession { list.grid.session }

  init(list: GalleryList) {
    self.list = list
  }

  func collectionView(_ view: CollectionView, itemsForBeginning drag: DragSession, at id: SlotID)
    -> [DragItem]
  {
    guard let gallery = list.gallery(in: id) else { return [] }
    return [
      DragItem(
        itemProvider: HandOut(session: session).provider(for: gallery), localObject: gallery.id,
        sourceID: id)
    ]
  }

  /// The cover is what is lifted.
  func collectionView(_ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect)
    -> DragPreviewParameters
  {
    DragPreviewParameters(visibleRect: Self.cover.inset(by: -10), cornerRadius: Grid.cornerRadius)
  }

  func collectionView(_ view: CollectionView, canHandle drop: DropSession) -> Bool {
    drop.localDragSession != nil || OfferType.mayHoldPictures(drop.offeredTypes)
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor drop: DropSession) -> Float {
    drop.galleryID == nil ? Self.newGalleryShape : 1
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate drop: DropSession, destination: DropDestination
  ) -> DropProposal {
    guard drop.galleryID == nil else { return DropProposal(.move, intent: .insertAt) }
    let gallery: GalleryID? = list.gallery(in: destination.item)?.id
    return DropProposal(
      Transfer(drop, to: gallery)?.operation ?? .copy,
      intent: gallery == nil ? .insertAt : .insertInto, prefersFullSizePreview: false)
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
    let drop: DropSession = coordinator.session
    let anchor: GalleryID? = list.gallery(in: coordinator.destination.before)?.id
    if let moved = drop.galleryID {
      view.slots.move([moved.slot], before: anchor?.slot)
      session.perform(.moveGallery(moved, before: anchor))
      for item in coordinator.items { coordinator.drop(item, toItem: moved.slot) }
    } else if coordinator.proposal.intent == .insertInto,
      let gallery = list.gallery(in: coordinator.destination.item)?.id
    {
      append(drop, to: gallery)
      for item in coordinator.items {
        coordinator.drop(item, intoItem: gallery.slot, rect: Self.cover)
      }
    } else if let transfer = Transfer(drop, to: nil) {
      session.send(transfer, toNewGalleryBefore: anchor)
    } else {
      drop.loadOffer { [session] in await session.imports.addGallery(from: $0, before: anchor) }
    }
  }

  private func append(_ drop: DropSession, to gallery: GalleryID) {
    if let transfer = Transfer(drop, to: gallery) { return session.send(transfer, to: gallery) }
    let intake: Intake = session.imports.begin(
      in: session.contents(of: .gallery(gallery)), before: nil)
    drop.loadOffer { [session] in await session.imports.read($0, for: intake, named: tr("the drop"))
    }
  }
}

extension ImportCoordinator {
  /// Makes a gallery of a drop's pictures. A lone folder or plain text gives it its name.
  fileprivate func addGallery(from offer: ItemProvider, before anchor: GalleryID?) async {
    do {
      let (dropped, text): ([ImportPlan], String?) = try await plans(
        in: offer, named: tr("the drop"), orText: true)
      let plans: [ImportPlan] = try await importCollections(among: dropped)
      guard !plans.isEmpty || dropped.isEmpty else { return }
      let line: String? = text?.trimmed.prefix { !$0.isNewline }.shortened(to: 80)
      let name: String? =
        plans.isEmpty ? line : try await session.galleryName(given: nil, for: plans)
      session.createGallery(named: name, before: anchor) { [self] gallery in
        session.reveal(gallery, [])
        guard !plans.isEmpty else { return }
        let intake: Intake = begin(in: session.contents(of: .gallery(gallery)), before: nil)
        intake.joinsLastStep = true
        run(intake) { plans }
      }
    } catch {
      session.notify(Notice(tr("Nothing was added"), because: error))
    }
  }
}
