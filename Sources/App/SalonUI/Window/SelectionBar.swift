import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The bar that floats over the grid while several pictures are selected, with their number and what
/// is most often done with them.
@MainActor
final class SelectionBar {
  let root: Revealer

  private let bar: Stack = Stack(.horizontal, spacing: 2).styled("selection-bar")
  private let count: Label = Label().styled("heading", "numeric")
  private var rate: PopupButton?
  private var reaction: Reaction?

  /// `isWanted` says whether there is such a selection. The bar also makes way for any drag.
  init(selection: SelectionModel, router: DragDropRouter, isWanted: @escaping @MainActor () -> Bool)
  {
    root = Revealer(bar, by: .fading).aligned(.center, .end)
    root.isVisible = false
    reaction = .updatingWidgets { [weak self] in
      self?.show(count: isWanted() && router.activeDrag == nil ? selection.count : nil)
    }
  }

  private func show(count number: Int?) {
    if number != nil, rate == nil { build() }
    root.setRevealed(number != nil)
    root.setTakesPointer(number != nil)
    if let number { count.text = tr(number, "{n} selected") }
  }

  private func build() {
    let rate = PopupButton(Icon("starred-symbolic"), name: tr("Rate")) { MenuItem.rating }
    rate.button?.setTooltip(tr("Rate"))
    self.rate = rate
    bar.setChildren([
      count, Button(icon: "view-dual-symbolic", .compare), rate.root,
      Button(icon: "salon-tag-symbolic", .tag),
      Button(icon: "salon-export-symbolic", .exportSelection),
      Button(icon: "user-trash-symbolic", .trash),
      Button(icon: "window-close-symbolic", .selectNone),
    ])
    root.isVisible = true
  }
}
