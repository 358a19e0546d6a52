import DragDrop
import GtkBridge

/// A button whose menu is made each time that it opens.
@MainActor
final class PopupButton {
  let root: Stack = Stack(.horizontal)
  private(set) var button: Button?

  init(_ content: Widget, name: String, menu: @escaping @MainActor () -> [[MenuItem]]) {
    let button = Button(content: content) { [weak self] in
      guard let root = self?.root else { return }
      root.showMenu(
        menu(), at: Point(x: Application.isMirrored ? root.bounds.width : 0, y: root.bounds.height))
    }
    root.append(button.named(name))
    self.button = button
  }
}
