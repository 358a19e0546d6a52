import DragDrop
import GalleryModel
import Observation

/// The pictures that are gathered on the shelf. They stay in their galleries.
@MainActor @Observable
package final class Shelf: SlotListObserver {
  let contents: GalleryContents
  private var members: Set<PictureID> = []

  init(contents: GalleryContents) {
    self.contents = contents
    contents.slots.addObserver(self)
    slotsDidChange()
  }

  package var count: Int { members.count }

  /// In the order in which they were gathered.
  var ids: [PictureID] { contents.slots.slots.pictures }

  func first(_ count: Int) -> [PictureID] { Array(contents.slots.slots.prefix(count)).pictures }

  func holds(_ id: PictureID?) -> Bool { id.map(members.contains) ?? false }

  package func slotsDidChange() {
    members = Set(ids)
  }
}
