import CGtkShim

/// The modifier keys that were down during an event.
package struct HeldKeys {
  package let shift: Bool
  package let control: Bool
  package let alt: Bool

  init(_ state: UInt32) {
    shift = state & SALON_SHIFT_MASK != 0
    control = state & SALON_CONTROL_MASK != 0
    alt = state & SALON_ALT_MASK != 0
  }

  init(of controller: OpaquePointer) {
    self.init(gtk_event_controller_get_current_event_state(controller).rawValue)
  }
}
