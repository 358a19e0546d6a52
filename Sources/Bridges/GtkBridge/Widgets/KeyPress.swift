import CGtkShim

package struct KeyPress {
  /// GDK's name for the key, such as `Left` or `space`. A keypad key has the name of its twin.
  package let name: String
  package let held: HeldKeys

  package var opensMenu: Bool { name == "Menu" || (name == "F10" && held.shift) }

  init(_ arguments: SignalArguments) {
    let full: String = gdk_keyval_name(arguments.unsigned(0)).map { String(cString: $0) } ?? ""
    let bare: String = full.hasPrefix("KP_") ? String(full.dropFirst(3)) : full
    name =
      ["Enter": "Return", "Space": "space", "Prior": "Page_Up", "Next": "Page_Down"][bare] ?? bare
    held = HeldKeys(arguments.flags(2))
  }
}
