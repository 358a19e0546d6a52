import DragDrop
import GalleryModel
import GalleryStore

/// Pictures on their way to a gallery, by drag, menu or paste.
struct Transfer {
  /// A drag asks for its transfer at every motion, and needs the pictures only at the drop.
  private let listIDs: @Sendable () -> [PictureID]
  let origin: Source
  let moves: Bool
  /// Whether it places a pile: pictures of the destination's own gallery move, and are not doubled.
  let isPile: Bool
  /// For a drop on a board, the edit that puts the pictures there once they are in its gallery.
  var placing: @Sendable ([PictureID]) -> Edit = { _ in .nothing }

  /// What comes out of the trash is always moved.
  init(_ ids: [PictureID], from origin: Source, moves: Bool, isPile: Bool = false) {
    self.init(listing: { ids }, from: origin, moves: moves, isPile: isPile)
  }

  private init(
    listing: @escaping @Sendable () -> [PictureID], from origin: Source, moves: Bool, isPile: Bool
  ) {
    listIDs = listing
    self.origin = origin
    self.moves = moves || origin.holdsTrash
    self.isPile = isPile
  }

  /// Within a gallery a drag moves. Into another, or a new one, it copies unless Shift is held.
  /// Nil unless Salon's own pictures are being dragged.
  @MainActor
  init?(_ drop: DropSession, to container: Destination.Container) {
    guard let origin = drop.pictureDrag?.origin, let drag = drop.localDragSession else {
      return nil
    }
    let moves = origin.dropContainer == container || drop.requestedOperation == .move
    self.init(listing: drag.pictureIDs, from: origin, moves: moves, isPile: origin == .shelf)
  }

  var ids: [PictureID] { listIDs() }
  var operation: DropOperation { moves ? .move : .copy }

  func apply(to destination: Destination, allowsDuplicates: Bool = false, in library: Transaction)
    throws -> Effect
  {
    let sending = try library.apply(edit(to: destination, allowsDuplicates: allowsDuplicates))
    return Effect([sending, Effect(inverse: try library.apply(placing(sending.pictures)).inverse)])
  }

  private func edit(to destination: Destination, allowsDuplicates: Bool) -> Edit {
    if moves { return .sequence([.move(ids, to: destination), .restore(ids)]) }
    if isPile, !allowsDuplicates { return .moveOrCopy(ids, to: destination) }
    return .copy(ids, to: destination, allowsDuplicates: allowsDuplicates)
  }
}
