import DragDrop
import GalleryModel
import Importing

/// Shows and carries out the drops on the sidebar.
@MainActor
final class SidebarDropTarget: CollectionDropDelegate {
  /// The gap for a new gallery is about half a row high, so that the row below it stays under the
  /// pointer when it closes.
  private static let newGalleryAspectRatio: Float = 2.1

  private let list: GalleryList
  private let commands: GalleryCommands
  private let marks: MarkCommands
  private let transfers: TransferCommands
  private let intake: DropIntake
  private let newGallery: NewGalleryTarget
  private let hint: DropHint
  private let isMirrored: Bool
  private var shown: SidebarDrop = .nothing
  /// Whether a row that springs is shown in the grid too.
  private var opensGallery: Bool = false

  init(
    list: GalleryList, commands: GalleryCommands, marks: MarkCommands, transfers: TransferCommands,
    intake: DropIntake, newGallery: NewGalleryTarget, hint: DropHint, isMirrored: Bool
  ) {
    self.list = list
    self.commands = commands
    self.marks = marks
    self.transfers = transfers
    self.intake = intake
    self.newGallery = newGallery
    self.hint = hint
    self.isMirrored = isMirrored
  }

  func collectionView(_ view: CollectionView, canHandle drop: DropSession) -> Bool {
    drop.localDragSession != nil || OfferType.mayHoldPictures(drop.offeredTypes)
  }

  func collectionView(_ view: CollectionView, gapAspectRatioFor drop: DropSession) -> Float {
    Self.newGalleryAspectRatio
  }

  /// A slot for a new gallery would push away the row that the pictures are on their way to.
  func collectionView(_ view: CollectionView, gapWaitsForRestIn drop: DropSession) -> Bool {
    drop.localDragSession?.isKeyboardDriven != true
  }

  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession, destination: DropDestination
  ) -> DropProposal {
    let drop = SidebarDropRules(list: list).drop(of: session, at: destination)
    show(drop)
    let opensGap =
      switch drop {
      case .makeGallery(_, nil), .moveGallery(_, nil): true
      default: false
      }
    return DropProposal(
      operation(of: drop, in: session), intent: opensGap ? .insertAt : .unspecified,
      prefersFullSizePreview: false)
  }

  /// Pictures open a gallery, to be dropped at an exact place. Anything else only expands a parent.
  func collectionView(_ view: CollectionView, shouldSpringLoad id: SlotID, with drop: DropSession)
    -> Bool
  {
    guard let gallery = list.gallery(in: id), !gallery.isSmart, drop.tag == nil,
      drop.galleryID != gallery.id
    else { return false }
    opensGallery = drop.mayHoldPictures
    return list.isExpanded(gallery.id) == false || (opensGallery && id != list.selected)
  }

  func collectionView(_ view: CollectionView, springLoad id: SlotID) {
    guard let gallery = list.gallery(in: id) else { return }
    list.setExpanded(true, gallery.id)
    if opensGallery { list.select(id) }
  }

  func collectionView(_ view: CollectionView, dropSessionDidExit session: DropSession) {
    show(.nothing)
  }

  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator) {
    let session = coordinator.session
    let drop = shown
    show(.nothing)
    perform(drop, with: session)
    guard let row = drop.row else { return }
    let cover = list.coverFrame(of: row, isMirrored: isMirrored).inset(by: 6)
    for item in coordinator.shownItems { coordinator.drop(item, intoItem: row, rect: cover) }
  }

  private func perform(_ drop: SidebarDrop, with session: DropSession) {
    switch drop {
    case .nothing, .refused: break
    case .addPictures(let gallery):
      if let transfer = Transfer(session, to: .gallery(gallery.id)) {
        transfers.send(transfer, to: Destination(gallery.id))
      } else {
        intake.add(session, to: gallery.id)
      }
    case .tagPictures(let tag):
      if session.pictureDrag == nil {
        intake.add(session, to: commands.navigation.home, tagging: tag.name)
      } else {
        marks.tag(session.pictureIDs, with: tag.name)
      }
    case .makeGallery(let place, _):
      if let parent = place.parent { list.setExpanded(true, parent) }
      newGallery.makeGallery(of: session, at: place)
    case .moveGallery(let place, _):
      guard let id = session.galleryID else { return }
      commands.move(id, to: place, preview: .placeholder)
      let rows = [id.slot] + (session.localDragSession?.companions ?? [])
      list.collection.slots.move(rows, before: list.slot(after: place))
    case .nestGallery(let parent):
      guard let id = session.galleryID else { return }
      list.setExpanded(true, parent.id)
      commands.move(id, to: GalleryPlace(in: parent.id))
    case .mergeTag(let target):
      if let tag = session.tag { marks.renameTag(tag.name, to: target.name) }
    }
  }

  private func operation(of drop: SidebarDrop, in session: DropSession) -> DropOperation {
    switch drop {
    case .nothing: .cancel
    case .refused: .forbidden
    case .addPictures(let gallery): Transfer(session, to: .gallery(gallery.id))?.operation ?? .copy
    case .tagPictures: .copy
    case .makeGallery: NewGalleryTarget.operation(of: session)
    case .moveGallery, .nestGallery, .mergeTag: .move
    }
  }

  private func show(_ drop: SidebarDrop) {
    guard drop != shown else { return }
    shown = drop
    list.target = drop.row
    list.insertion = if case .moveGallery(_, let line) = drop { line } else { nil }
    hint.show(drop.hint)
  }
}
