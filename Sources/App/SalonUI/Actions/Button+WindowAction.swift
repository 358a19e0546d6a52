import GtkBridge

extension Button {
  /// A button that performs an action, and is greyed out while that is disabled.
  convenience init(_ action: WindowAction) {
    self.init(action.definition.title, action: action.name)
  }

  convenience init(icon: String, _ action: WindowAction) {
    self.init(icon: icon, name: action.plainTitle, action: action.name)
  }

  /// A button that looks pressed while a toggle is on.
  convenience init(icon: String, toggling action: WindowAction) {
    self.init(icon: icon, name: action.plainTitle, toggle: action.name)
  }
}
