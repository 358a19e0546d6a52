import GalleryFeatures
import GtkBridge
import Localization
import Texts

/// The tags of the selection, as chips that wrap. One that only some pictures have is faint, and a
/// click gives it to them all.
@MainActor
final class TagChips {
  private static let most: Int = 40
  private static let spacing: Int = 6

  let root: Stack = Stack(.vertical, spacing: spacing).styled("chips")

  private let width: Double
  private let marks: MarkCommands
  private var shown: [SelectionSummary.TagUse] = []

  /// GTK's flow box would set chips of different lengths in columns, so the lines are filled here.
  init(width: Double, marks: MarkCommands) {
    self.width = width
    self.marks = marks
    root.isVisible = false
  }

  /// The names that every picture has.
  var common: [String] { shown.filter(\.isOnAll).map(\.name) }

  func show(_ tags: [SelectionSummary.TagUse]) {
    guard tags != shown else { return }
    shown = tags
    var chips = tags.prefix(Self.most).map(chip)
    if tags.count > Self.most {
      chips.append(Label(tr(tags.count - Self.most, "and {n} more")).styled("dim-label"))
    }
    root.setChildren([])
    root.isVisible = !chips.isEmpty
    var line: Stack?
    var room: Double = 0
    for chip in chips {
      // A chip has its style, and so its width, only inside the window.
      root.append(chip)
      let needed = chip.naturalWidth
      root.remove(chip)
      if needed > room {
        line = Stack(.horizontal, spacing: Self.spacing)
        line.map(root.append)
        room = width
      }
      line?.append(chip)
      room -= needed + Double(Self.spacing)
    }
  }

  private func chip(for tag: SelectionSummary.TagUse) -> Widget {
    let name = tag.name.withoutControlCharacters
    let label = Label(name).limited(toLetters: 20)
    let remove = Button(icon: "window-close-symbolic", name: tr("Remove the tag “\(name)”")) {
      [marks] in
      marks.markSelectionInPlace([.untag(tag.name)])
    }
    guard !tag.isOnAll else {
      return Stack(.horizontal, [label, remove.styled("flat")]).styled("chip")
    }
    let add = Button(content: label) { [marks] in marks.markSelectionInPlace([.tag(tag.name)]) }
    let explanation = tr("Only some have “\(name)”. Click to give it to all.")
    add.named(explanation).setTooltip(explanation)
    return Stack(.horizontal, [add.styled("flat"), remove.styled("flat")]).styled("chip", "mixed")
  }
}
