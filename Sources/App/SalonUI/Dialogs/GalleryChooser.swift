import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// A search field over a list of galleries, for the body of a dialog. Typing narrows the list, the
/// arrow keys move in it, and Enter or a double click presses the dialog's default button.
@MainActor
final class GalleryChooser {
  private final class Row: FlowCell {
    let child: FlowBoxChild
    let name: Label = Label().ellipsized().yielding().leading().expanding(horizontally: true)
    let count: Label = Label().styled("dim-label", "numeric", "caption")

    init() {
      child = FlowBoxChild(content: Stack(.horizontal, spacing: 10, [name, count]))
    }
  }

  let root: Stack
  /// Called when the typed words change, with whether any gallery matches them.
  var didFilter: @MainActor (Bool) -> Void = { _ in }

  private let picker: GalleryPicker
  let field: TextField = TextField(placeholder: tr("Search galleries")).named(
    tr("Search galleries"))
  private let noMatch: Label = Label(tr("No gallery has these words in its name.")).wrapping(
    centered: true
  )
  .styled("dim-label").aligned(.center, .center)
  private let list: RecyclingFlowBox<Row>

  private let label: @MainActor (Gallery) -> String

  init(
    galleries: [Gallery], label: @escaping @MainActor (Gallery) -> String, router: DragDropRouter
  ) {
    self.label = label
    picker = GalleryPicker(router: router)
    picker.show(galleries)
    list = RecyclingFlowBox(collection: picker.collection, name: tr("Galleries")) { Row() }
    root = Stack(
      .vertical, spacing: 8,
      [field, Overlay(list.scroller.sized(width: 300, height: 280), [noMatch])]
    )
    .styled("galleries")
    list.configure = { [weak self] rows in
      for row in rows { self?.configure(row.view, as: row.model) }
    }
    list.cursor = { [picker] in picker.cursor?.slot }
    field.onChange { [weak self] in self?.filter(galleries) }
    noMatch.isVisible = false
    watchInput()
  }

  /// Nil if no gallery matches.
  var choice: GalleryID? { picker.cursor }

  private func filter(_ galleries: [Gallery]) {
    picker.show(galleries, matching: field.text, by: label)
    noMatch.isVisible = choice == nil
    didFilter(choice != nil)
  }

  private func watchInput() {
    root.onKey { [picker] key in
      guard case .move(let move) = GridKey(name: key.name),
        [.up, .down, .pageUp, .pageDown].contains(move)
      else { return false }
      picker.moveCursor(move)
      return true
    }
    list.viewport.onPress { [picker] event in
      guard case .began(let point, _, _) = event, let slot = picker.collection.cell(at: point)?.slot
      else { return }
      picker.moveCursor(to: slot.id)
    }
    list.viewport.onDoubleClick { [weak self] _ in self?.root.activateDefault() }
  }

  private func configure(_ row: Row, as model: CollectionCell) {
    guard let gallery = picker.gallery(in: model.slot?.id) else { return }
    let isSelected = gallery.id == picker.cursor
    row.name.text = label(gallery)
    row.count.text = grouped(gallery.count)
    row.child.setName(row.name.text)
    row.child.setStyle("selected", isSelected)
    row.child.setAccessibleState(
      isSelected: isSelected, position: model.index.value + 1, count: picker.collection.cellCount)
  }
}
