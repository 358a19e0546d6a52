import DragDrop
import GalleryModel
import Observation

/// One window's selection among the pictures that it shows. Pictures that go are deselected at once.
@MainActor @Observable
package final class SelectionModel: SlotListObserver {
  /// Below this many pictures, looking each one up is quicker than a pass over the whole list.
  private static let fewPictures: Int = 16

  /// What the selection is made among.
  package private(set) var contents: GalleryContents
  package internal(set) var value: Selection = Selection() {
    didSet {
      selectsSuccessor = false
      if focusedHeading != nil { focusedHeading = nil }
      rememberPositions()
    }
  }
  /// The heading that has the cursor in place of a picture. Nothing is selected then.
  package private(set) var focusedHeading: SectionID?
  /// If all that is selected goes before the selection next changes, the picture after it is selected.
  @ObservationIgnored var selectsSuccessor: Bool = false

  private let details: PictureDetails
  /// Where the cursor and the anchor were, so that the cursor can stay there when its picture goes.
  @ObservationIgnored private var positions: (cursor: Int, anchor: Int) = (0, 0)
  /// The selection that the viewer has set aside, while it selects the one picture that it shows.
  @ObservationIgnored private var setAside: PictureSet?
  /// The selections of the galleries and the other places that were left.
  @ObservationIgnored private var remembered: [Source: Selection] = [:]

  init(contents: GalleryContents, details: PictureDetails) {
    self.contents = contents
    self.details = details
    contents.slots.addObserver(self)
  }

  package var count: Int { value.ids.count }
  package var cursor: PictureID? { value.cursor }
  /// The selected pictures, in display order.
  package var orderedIDs: [PictureID] { contents.ordered(value.ids) }
  /// The selection, or all that is shown if at most one is selected. Nil stands for the whole gallery.
  var idsToSort: [PictureID]? {
    if count > 1 { return orderedIDs }
    return contents.source.isFiltered ? contents.slots.slots.pictures : nil
  }

  /// The selected picture, if there is exactly one.
  package var soleID: PictureID? { count == 1 ? value.ids.first : nil }
  package var solePicture: Picture? { soleID.flatMap { details[$0] } }

  /// The section of the focused heading, or else of the selection's cursor.
  package var section: Section? {
    let slot = focusedHeading?.slot ?? (count > 0 ? cursor?.slot : nil)
    let section = slot.flatMap(contents.section(holding:))?.section
    return section?.id.isStored == true ? section : nil
  }

  /// The cell that the arrow keys start from.
  var cursorSlot: SlotID? { focusedHeading?.slot ?? cursor?.slot }

  /// Where pictures are pasted or placed: after the selection or the focused heading, or at the end.
  var insertionPoint: Anchor? { lastSlot == nil ? nil : contents.anchor(at: slotAfter) }

  /// The slot after the selection or the focused heading. Nil is the end.
  var slotAfter: SlotID? {
    let list = contents.slots
    return lastSlot.flatMap(list.position(of:)).flatMap { list.slots.dropFirst($0 + 1).first?.id }
  }

  private var lastSlot: SlotID? { focusedHeading?.slot ?? orderedIDs.last?.slot }

  /// A heading that a query has made takes no cursor, so its pictures are selected instead.
  func focus(on heading: SectionID) {
    guard heading.isStored else {
      value = Selection(contents.pictures(under: heading))
      return
    }
    value = Selection()
    focusedHeading = heading
  }

  func contains(_ id: PictureID) -> Bool { value.ids.contains(id) }

  /// Selects nothing, and leaves the cursor where it is.
  package func clear() {
    value.replace(with: [])
  }

  /// What a click or an arrow key does. With Control, a click `toggles` and a key only moves the cursor.
  func select(_ id: PictureID, modifiers: Modifiers, toggles: Bool) {
    let list = contents.slots
    if modifiers.contains(.shift), let from = list.position(of: (value.anchor ?? id).slot),
      let to = list.position(of: id.slot)
    {
      let range = Array(list.slots[min(from, to)...max(from, to)]).pictures
      value.extend(to: id, range: range, adding: modifiers.contains(.control))
    } else if !modifiers.contains(.control) {
      value = Selection([id])
    } else if toggles {
      value.toggle(id)
    } else {
      value.moveCursor(to: id)
    }
  }

  /// Keeps a selection of several for `bringBack`, if `id` is among them.
  func setAside(ifItHolds id: PictureID) {
    setAside = count > 1 && contains(id) ? value.ids : nil
  }

  /// Selects what is left of the pictures that were set aside. The cursor stays where it is.
  func bringBack() {
    guard let ids = setAside.take(), case let present = contents.ordered(ids), !present.isEmpty
    else { return }
    value.replace(with: PictureSet(present))
  }

  /// A gallery gets back the selection that it was left with.
  func start(over new: GalleryContents) {
    bringBack()
    if contents.source.isPlace { remembered[contents.source.base] = value }
    contents.slots.removeObserver(self)
    contents = new
    value = remembered.removeValue(forKey: new.source.base) ?? Selection()
    new.slots.addObserver(self)
    slotsDidChange()
  }

  package func slotsDidChange() {
    if let heading = focusedHeading, contents.slots[heading.slot] == nil { focusedHeading = nil }
    guard value != Selection(), contents.isLoaded else { return }
    let list = contents.slots
    let named = value.ids.union(PictureSet([value.cursor, value.anchor].compactMap { $0 }))
    let present =
      named.count < Self.fewPictures
      ? PictureSet(named.filter { list[$0.slot] != nil }) : list.slots.pictureSet
    // When a range goes, the picture after it takes the place of the range's first.
    let hasAnchor = value.anchor.map(present.contains) ?? false
    let place = hasAnchor ? positions.cursor : min(positions.cursor, positions.anchor)
    let successor =
      list.slots.dropFirst(place).first { !$0.isHeading } ?? list.slots.last { !$0.isHeading }
    var kept = value
    kept.keep(only: present, successor: successor?.id.picture)
    if selectsSuccessor, kept.ids.isEmpty, let next = kept.cursor { kept = Selection([next]) }
    if kept == value { rememberPositions() } else { value = kept }
  }

  private func rememberPositions() {
    let list = contents.slots
    positions.cursor = value.cursor.flatMap { list.position(of: $0.slot) } ?? 0
    positions.anchor = value.anchor.flatMap { list.position(of: $0.slot) } ?? positions.cursor
  }
}
