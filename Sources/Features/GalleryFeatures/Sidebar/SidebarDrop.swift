import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Texts

/// What a release at some point of the sidebar would do.
enum SidebarDrop: Equatable {
  case nothing
  /// Nothing, for this reason.
  case refused(String)
  case addPictures(to: Gallery)
  case tagPictures(Tag)
  /// The dragged pictures or section become a gallery. With a `row`, that is its parent's.
  case makeGallery(at: GalleryPlace, row: SlotID? = nil)
  case moveGallery(to: GalleryPlace, line: GalleryList.Insertion? = nil)
  case nestGallery(in: Gallery)
  case mergeTag(into: Tag)

  /// The row that is highlighted.
  var row: SlotID? {
    switch self {
    case .addPictures(let gallery), .nestGallery(let gallery): gallery.id.slot
    case .tagPictures(let tag), .mergeTag(let tag): SidebarRow.tag(tag).id
    case .makeGallery(_, let row): row
    case .nothing, .refused, .moveGallery: nil
    }
  }

  var hint: String? {
    switch self {
    case .refused(let reason): reason
    case .tagPictures(let tag): tr("Tag as “\(tag.name.shortened(to: 40))”")
    case .nestGallery(let gallery): tr("Move into “\(gallery.name.shortened(to: 40))”")
    case .mergeTag(let tag): tr("Merge into “\(tag.name.shortened(to: 40))”")
    case .makeGallery(_, .some): tr("Make a gallery of it in here")
    case .nothing, .addPictures, .makeGallery, .moveGallery: nil
    }
  }
}

/// Decides the `SidebarDrop` for a drag.
@MainActor
struct SidebarDropRules {
  /// The share of a row's height, at its top and at its bottom, in which a gallery goes beside it.
  private static let edgeShare: Double = 0.28

  let list: GalleryList

  private var tree: GalleryTree { list.galleries.tree }

  func drop(of session: DropSession, at destination: DropDestination) -> SidebarDrop {
    let cell = list.collection.cell(near: session.location, within: 4)
    let row = list[cell?.slot?.id]
    if let dragged = session.tag {
      return row?.tag.flatMap { $0.id == dragged.id ? nil : SidebarDrop.mergeTag(into: $0) }
        ?? .nothing
    }
    if let id = session.galleryID {
      let isByKeyboard = session.localDragSession?.isKeyboardDriven == true
      return isByKeyboard
        ? .moveGallery(to: place(before: destination.before))
        : move(id, over: cell, at: session.location)
    }
    if let tag = row?.tag {
      return session.section == nil && session.pictureDrag?.origin.holdsTrash != true
        ? .tagPictures(tag) : .nothing
    }
    if let gallery = list.gallery(in: destination.item) {
      guard !gallery.isSmart else {
        return .refused(explain(LibraryError.smartGallery(gallery.name)))
      }
      guard session.section != nil else { return .addPictures(to: gallery) }
      return .makeGallery(at: GalleryPlace(in: gallery.id), row: gallery.id.slot)
    }
    return opensSlot(at: destination)
      ? .makeGallery(at: place(before: destination.before)) : .nothing
  }

  /// A slot for a new gallery opens only among the galleries.
  private func opensSlot(at destination: DropDestination) -> Bool {
    guard destination.item == nil else { return false }
    guard let next = list[destination.before] else { return list[SidebarRow.tagsHeading.id] == nil }
    return next.gallery != nil || next == .tagsHeading
  }

  /// In front of a row, and on its level.
  private func place(before slot: SlotID?) -> GalleryPlace {
    if let next = list.gallery(in: slot) { return GalleryPlace(in: next.parent, before: next.id) }
    let isAbove = list[slot] == .everything || list[slot] == .recent
    return isAbove ? GalleryPlace(before: tree.ordered.first?.id) : .end
  }

  /// The rows hold still under a dragged gallery, and a line shows where it would go.
  private func move(_ id: GalleryID, over cell: CollectionCell?, at point: Point) -> SidebarDrop {
    guard let cell, let gallery = list.gallery(in: cell.slot?.id) else {
      return moveToEdge(nearest: cell)
    }
    guard gallery.id != id else { return .nothing }
    guard !tree.isWithin(gallery.id, id) else {
      return .refused(explain(LibraryError.galleryInsideItself(tree[id]?.name ?? "")))
    }
    let share = (list.collection.contentPoint(point).y - cell.frame.y) / cell.frame.height
    let edge = gallery.isSmart ? 0.5 : Self.edgeShare
    let depth = tree.depth(of: gallery.id)
    if share < edge {
      return beside(
        GalleryPlace(in: gallery.parent, before: gallery.id), y: cell.frame.y - 1, depth: depth)
    }
    guard share >= 1 - edge else { return .nestGallery(in: gallery) }
    guard list.isExpanded(gallery.id) == true,
      let child = tree.subtree(of: gallery.id).dropFirst().first
    else {
      return beside(tree.place(of: gallery.id), y: cell.frame.maxY + 1, depth: depth)
    }
    return beside(
      GalleryPlace(in: gallery.id, before: child.id), y: cell.frame.maxY + 1, depth: depth + 1)
  }

  /// Above the galleries is the start of the top level, and below them its end.
  private func moveToEdge(nearest cell: CollectionCell?) -> SidebarDrop {
    let shown = list.collection.slots.slots.map(\.id).filter { list.gallery(in: $0) != nil }
    let place = place(before: cell?.slot?.id)
    guard let row = (place == .end ? shown.last : shown.first).flatMap(list.collection.cell(for:))
    else { return .nothing }
    return beside(place, y: place == .end ? row.frame.maxY + 1 : row.frame.y - 1, depth: 0)
  }

  private func beside(_ place: GalleryPlace, y: Double, depth: Int) -> SidebarDrop {
    .moveGallery(to: place, line: GalleryList.Insertion(y: y, depth: depth))
  }
}
