import DragDrop
import FlowLayout
import GalleryModel
import Scheduling
import Texts

/// One window's list of galleries: a table on the same core as the grid.
@MainActor
package final class GalleryList {
  package let collection: CollectionView

  private let galleries: GalleryIndex
  private let navigation: Navigation
  private let commands: GalleryCommands
  private let cadenceReaction: Reaction
  private var homeReaction: Reaction?
  /// The gallery whose row was last scrolled into view.
  private var revealed: GalleryID

  init(
    galleries: GalleryIndex, navigation: Navigation, commands: GalleryCommands,
    preferences: Preferences, router: DragDropRouter
  ) {
    self.galleries = galleries
    self.navigation = navigation
    self.commands = commands
    revealed = navigation.home
    let layout = FlowLayout(
      style: FlowStyle(arrangement: .list, cellSize: 52, spacing: 2, margin: 6))
    collection = CollectionView(slots: galleries.slots, layout: layout, router: router)
    cadenceReaction = Reaction { [collection] in collection.reorderingCadence = preferences.cadence
    }
    homeReaction = Reaction { [weak self] in self?.revealHome() }
  }

  /// The row of the gallery in the grid. Nil while the grid shows the trash or a search.
  package var selected: SlotID? { navigation.source.gallery?.slot }
  /// The row that the keys act on.
  package var cursor: SlotID { navigation.home.slot }

  package func gallery(in slot: SlotID?) -> Gallery? {
    slot.flatMap { galleries[GalleryID($0.rawValue)] }
  }

  package func select(_ slot: SlotID) {
    guard let gallery = gallery(in: slot) else { return }
    navigation.show(.gallery(gallery.id))
    collection.reveal(slot)
  }

  /// A name that is blank, or is only the old one as it was shown, changes nothing.
  package func rename(_ id: GalleryID, to name: String) {
    if !name.trimmed.isEmpty, name != galleries[id]?.displayName { commands.rename(id, to: name) }
  }

  /// False if the key means nothing here now.
  package func handle(_ key: GridKey) -> Bool {
    let isCarrying = collection.keyboardDrag != nil
    switch key {
    case .move(let move) where isCarrying:
      collection.carry(move)
    case .move(let move):
      if let slot = collection.slot(from: cursor, moving: move) { select(slot) }
    case .space, .enter:
      guard isCarrying else { return key == .space && collection.lift(cursor) }
      collection.dropKeyboardDrag()
    case .escape:
      collection.cancelKeyboardDrag()
      return isCarrying
    case .delete:
      if !isCarrying, let gallery = navigation.source.gallery { commands.trash(gallery) }
    }
    return true
  }

  private func revealHome() {
    guard navigation.home != revealed else { return }
    revealed = navigation.home
    collection.reveal(revealed.slot)
  }
}
