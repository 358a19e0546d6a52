import DragDrop
import GalleryModel

/// Pictures on their way to a gallery, by drag, menu or paste.
struct Transfer {
  let ids: [PictureID]
  let origin: Source
  let moves: Bool

  /// What comes out of the trash is always moved.
  init(_ ids: [PictureID], from origin: Source, moves: Bool) {
    self.ids = ids
    self.origin = origin
    self.moves = moves || origin.holdsTrash
  }

  /// Within a gallery a drag moves. Into another, or a new one, it copies unless Shift is held.
  /// Nil unless Salon's own pictures are being dragged.
  @MainActor
  init?(_ drop: DropSession, to container: Destination.Container) {
    guard let origin = drop.pictureDrag?.origin else { return nil }
    let moves = origin.dropContainer == container || drop.requestedOperation == .move
    self.init(drop.pictureIDs, from: origin, moves: moves)
  }

  var operation: DropOperation { moves ? .move : .copy }

  func edit(to destination: Destination, allowsDuplicates: Bool = false) -> Edit {
    if moves { return .sequence([.move(ids, to: destination), .restore(ids)]) }
    // The shelf's pictures come from any galleries, and those of the destination are not doubled.
    if origin == .shelf, !allowsDuplicates { return .moveOrCopy(ids, to: destination) }
    return .copy(ids, to: destination, allowsDuplicates: allowsDuplicates)
  }
}
