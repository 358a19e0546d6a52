import GalleryFeatures
import GtkBridge
import Likeness
import Localization

/// A picture's main colours. A click copies one, and each can be dragged.
@MainActor
final class PaletteStrip {
  private struct Entry {
    let swatch: Swatch
    let drag: SwatchDrag
    let button: Button
  }

  let root: Widget
  private let entries: [Entry]

  init(colors: ColorCommands, bridge: DragDropBridge) {
    entries = (0..<Palette.mostSwatches).map { _ in
      let (swatch, drag) = (Swatch(radius: 6), SwatchDrag())
      let button = Button(content: swatch.root.sized(height: 28)) { colors.copy(drag.color) }
      drag.bounds = { [weak button] in button?.bounds ?? .zero }
      bridge.attach(
        drag.interaction, to: button,
        as: DragDropBridge.Source(texture: { _ in nil }, risesUnderPointer: false))
      return Entry(
        swatch: swatch, drag: drag,
        button: button.styled("flat", "swatch").expanding(horizontally: true))
    }
    root = DetailsGroup(tr("Palette"), [Stack(.horizontal, spacing: 3, entries.map(\.button))]).root
  }

  func show(_ colors: [UInt32]) {
    root.isVisible = !colors.isEmpty
    for (index, entry) in entries.enumerated() {
      entry.button.isVisible = index < colors.count
    }
    for (entry, color) in zip(entries, colors) {
      entry.swatch.color = color
      entry.drag.color = color
      entry.button.named(color.shownCode).setTooltip(
        tr("\(color.shownCode): click to copy, or drag"))
    }
  }
}
