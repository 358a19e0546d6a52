import CGtkShim

package struct KeyPress {
  /// GDK's name for the key, such as `Left` or `space`. A keypad key has the name of its twin.
  package let name: String
  package let held: HeldKeys
  private let keyCode: UInt32

  package var opensMenu: Bool { name == "Menu" || (name == "F10" && held.shift) }

  /// The digit that the key bears, whatever Shift makes of it on the user's layout.
  package var digit: Int? {
    if let typed = Int(name) { return typed }
    var values: UnsafeMutablePointer<guint>?
    var count: Int32 = 0
    gdk_display_map_keycode(gdk_display_get_default(), keyCode, nil, &values, &count)
    defer { g_free(values) }
    let digits: ClosedRange<guint> = guint(GDK_KEY_0)...guint(GDK_KEY_9)
    let found: guint? = UnsafeBufferPointer(start: values, count: Int(count)).prefix(2).first(
      where: digits.contains)
    return found.map { Int($0 - digits.lowerBound) }
  }

  init(_ arguments: SignalArguments) {
    let full: String = gdk_keyval_name(arguments.unsigned(0)).map { String(cString: $0) } ?? ""
    let bare: String = full.hasPrefix("KP_") ? String(full.dropFirst(3)) : full
    name =
      ["Enter": "Return", "Space": "space", "Prior": "Page_Up", "Next": "Page_Down"][bare] ?? bare
    held = HeldKeys(arguments.flags(2))
    keyCode = arguments.unsigned(1)
  }
}
