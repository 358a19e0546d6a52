import DragDrop
import GLibBridge
import GalleryModel
import Importing
import Localization
import Messages
import Posix
import Texts

/// Decides what the grid's cells show.
@MainActor
package struct GridCells {
  let viewport: GridViewport
  let selection: SelectionModel
  let details: PictureDetails
  package let imports: ImportMonitor
  let shelf: Shelf
  let galleries: GalleryIndex
  let preferences: Preferences
  let dropHint: DropHint
  package let study: Study

  package var contents: GalleryContents { selection.contents }

  /// The cell that has the keyboard's focus when the grid has it.
  package var focusedSlot: SlotID? {
    viewport.collection.carriedCell?.slot?.id ?? selection.cursorSlot
  }

  /// Why there are no cells, for a grid that has none.
  package var emptiness: Emptiness { Emptiness(of: contents, among: galleries) }

  /// Whether the cells' sizes will change again soon, under a drag or during an import.
  package var areSizesChanging: Bool { viewport.collection.hasActiveDrop || imports.isLoading }

  /// Prepares the cells that are about to be drawn.
  package func willDisplay(_ cells: [CollectionCell]) {
    viewport.scrollToAwaitedOffset()
    prefetch(cells)
    imports.prefer(cells.compactMap(\.slot).filter(\.isPlaceholder).pictures)
  }

  package func prefetch(_ cells: [CollectionCell]) {
    details.prefetch(cells.compactMap(\.slot).pictures)
  }

  /// The picture whose thumbnail a cell needs, and where in the cell that is drawn.
  package func thumbnail(of cell: CollectionCell) -> (image: AdjustedImage, frame: Rect)? {
    guard let slot = cell.slot, !slot.isPlaceholder, let image = image(in: slot.id) else {
      return nil
    }
    return (image, viewport.geometry.pictureFrame(image.facts, in: cell.frame))
  }

  /// As it is seen, which may be mirrored for study.
  package func image(in slot: SlotID?) -> AdjustedImage? {
    slot?.picture.flatMap { details[$0]?.image }.map(study.applied)
  }

  /// `thumbnailFailure` says why the cell's thumbnail could not be made, if it could not.
  package func state(of cell: CollectionCell, thumbnailFailure: String? = nil) -> CellState {
    guard let slot = cell.slot else {
      let look = look(of: cell, id: nil)
      return CellState(
        name: tr("Drop here"), look: look, status: look.gapCount > 0 ? nil : .arriving)
    }
    if let section = slot.id.section { return state(of: cell, heading: section) }
    let id = slot.id.picture
    let picture = id.flatMap { details[$0] }
    let title = picture?.displayTitle
    var state = CellState(slot: slot.id, name: title ?? tr("Loading"), look: look(of: cell, id: id))
    state.offersActions = !contents.source.holdsTrash
    if cell.dragState == .none, let picture, picture.state == .ready {
      state.marks = picture.marks
      state.look.isRejected = picture.marks.flag == .reject
    }
    if viewport.showsFileFacts, let picture {
      state.footnote = footnote(ofDuplicate: picture)
    } else if let page = viewport.pageNumber(of: cell) {
      state.footnote = [grouped(page), preferences.showsCaptions ? title : nil].compactMap { $0 }
        .joined(separator: " · ")
    } else if preferences.showsNumbers || viewport.isFilmstrip, cell.dragState == .none {
      state.number = id.flatMap(contents.number)
    }
    if slot.isPlaceholder {
      state.status = placeholderStatus(of: slot.id, title: title ?? "")
    } else if let reason = picture?.failureExplanation {
      state.status = .failed(reason: reason)
    } else if let original = picture?.original {
      state.look.facts = picture?.image?.facts
      state.look.isFaint = details.isMissing(original)
      let reason = state.look.isFaint ? tr("The original is missing") : thumbnailFailure
      state.status = reason.map(CellState.Status.unreadable)
      if reason != nil { state.look.color = nil }
    }
    return state
  }

  /// Where a picture or a heading stands among its like, counted from 1, for assistive technology.
  package func position(of cell: CollectionCell) -> (position: Int, count: Int) {
    let outline = contents.outline
    guard !outline.entries.isEmpty else {
      return (cell.index.value + 1, viewport.collection.cellCount)
    }
    let position = cell.slot.flatMap { contents.slots.position(of: $0.id) } ?? 0
    let headings = outline.headingCount(upTo: position)
    if cell.slot?.isHeading == true { return (headings, outline.entries.count) }
    return (position + 1 - headings, contents.slots.slots.count - outline.entries.count)
  }

  private func state(of cell: CollectionCell, heading id: SectionID) -> CellState {
    guard let entry = contents.outline[id] else { return CellState(slot: id.slot, name: "") }
    let total = entry.shownCount + entry.hiddenCount
    let isPartial = entry.hiddenCount > 0 && !entry.section.isFolded
    let count = isPartial ? tr("\(grouped(entry.shownCount)) of \(grouped(total))") : grouped(total)
    var state = CellState(slot: id.slot, name: entry.section.displayName)
    state.look.geometry = viewport.geometry
    state.look.dragState = cell.dragState
    state.look.isTargeted = cell.dragState == .dropTarget
    state.heading = CellState.Heading(
      section: id, kind: entry.section.kind,
      count: viewport.isFilmstrip && !entry.section.isFolded ? "" : count,
      isFolded: entry.section.isFolded,
      canFold: id.isStored && !contents.source.isFiltered
        && (!viewport.isFilmstrip || entry.section.isFolded),
      hasCursor: selection.focusedHeading == id)
    return state
  }

  /// Three lines: the title, the size, and where it is and came from.
  private func footnote(ofDuplicate picture: Picture) -> String? {
    guard let original = picture.original else { return nil }
    let facts = original.facts
    let isOdd = contents.probableCopies.contains(picture.id)
    let elsewhere = contents.otherCopies(of: [picture.id]).count
    let name = galleries[picture.gallery]?.displayName ?? ""
    let gallery = elsewhere > 0 ? tr(elsewhere, "In \(name) and {n} more") : tr("In \(name)")

    let site = (picture.page ?? picture.source).flatMap { WebURL($0)?.host }
    let folder = contents.origins[picture.id].map {
      FilePath(PercentEncoding.decodeText($0)).parent.name
    }
    let lines: [[String?]] = [
      [isOdd ? tr("Probable") : nil, picture.displayTitle],
      ["\(facts.width) × \(facts.height)", Readable.size(bytes: original.byteCount)],
      [gallery, (site ?? folder).map { tr("from \($0.withoutControlCharacters)") }],
    ]
    return lines.map { $0.compactMap { $0 }.joined(separator: " · ") }.joined(separator: "\n")
  }

  private func look(of cell: CollectionCell, id: PictureID?) -> CellState.Look {
    var look = CellState.Look()
    look.geometry = viewport.geometry
    look.dragState = cell.dragState
    look.color = id.flatMap(contents.averageColor)
    look.isGrey = study.isGrey
    look.isSelected = id.map(selection.contains) ?? false
    look.isTargeted = id.map(dropHint.pictures.contains) ?? false
    look.gapCount = cell.dragState == .gap ? viewport.collection.gapItemCount : 0
    look.isOnShelf = cell.dragState == .none && contents.source != .shelf && shelf.holds(id)
    if viewport.collection.keyboardDrag != nil {
      look.isCarried = cell.dragState == .gap
      look.isDimmed = cell.dragState != .gap
    }
    return look
  }

  private func placeholderStatus(of slot: SlotID, title: String) -> CellState.Status {
    if slot.picture != nil, let cause = imports.pauseCause { return .failed(reason: cause) }
    return .loading(title: title, progress: contents.slots.placeholder(slot)?.progress)
  }
}
