import CGtkShim
import DragDrop
import Scheduling

package enum MenuItem {
  /// With `hidesWhenDisabled`, the item is left out rather than greyed out.
  case command(String, action: String, shortcut: String? = nil, hidesWhenDisabled: Bool = false)
  /// Activates an action with a value; for a choice, this is a radio button.
  case option(String, action: String, value: String)
  case submenu(String, [[MenuItem]])
  case custom(Widget)
}

/// A menu in sections, whose items name the window's actions.
@MainActor
private struct MenuModel {
  private(set) var customWidgets: [Widget] = []

  mutating func build(_ sections: [[MenuItem]]) -> Object {
    let menu = Object(taking: UnsafeMutableRawPointer(g_menu_new()))
    for items in sections {
      let section = Object(taking: UnsafeMutableRawPointer(g_menu_new()))
      for item in items {
        let entry: Object = entry(for: item)
        withExtendedLifetime(entry) { g_menu_append_item(section.opaque, entry.opaque) }
      }
      withExtendedLifetime(section) { g_menu_append_section(menu.opaque, nil, section.cast()) }
    }
    return menu
  }

  func attachCustomWidgets(to popover: OpaquePointer?) {
    for (index, child) in customWidgets.enumerated() {
      gtk_popover_menu_add_child(popover, child.widget, "\(index)")
    }
  }

  private mutating func entry(for item: MenuItem) -> Object {
    let entry = Object(taking: UnsafeMutableRawPointer(g_menu_item_new(nil, nil)))
    func set(_ attribute: String, _ text: String?) {
      if let text {
        g_menu_item_set_attribute_value(entry.opaque, attribute, g_variant_new_string(text))
      }
    }
    // An underscore would mark a mnemonic, and labels can be users' own text.
    func setLabel(_ label: String) { set("label", label.replacing("_", with: "__")) }
    switch item {
    case .command(let label, let action, let shortcut, let hidesWhenDisabled):
      setLabel(label)
      set("action", "win.\(action)")
      set("accel", shortcut)
      set("hidden-when", hidesWhenDisabled ? "action-disabled" : nil)
    case .option(let label, let action, let value):
      setLabel(label)
      set("action", "win.\(action)")
      set("target", value)
    case .submenu(let label, let sections):
      setLabel(label)
      let submenu: Object = build(sections)
      withExtendedLifetime(submenu) { g_menu_item_set_submenu(entry.opaque, submenu.cast()) }
    case .custom(let child):
      set("custom", "\(customWidgets.count)")
      customWidgets.append(child)
    }
    return entry
  }
}

package final class MenuButton: Widget {
  /// The primary menu opens with F10.
  package init(icon: String, name: String, isPrimary: Bool = false, _ sections: [[MenuItem]]) {
    super.init(taking: gtk_menu_button_new())
    gtk_menu_button_set_icon_name(opaque, icon)
    gtk_menu_button_set_primary(opaque, isPrimary.gboolean)
    named(name).setTooltip(name)

    var model = MenuModel()
    let menu: Object = model.build(sections)
    withExtendedLifetime(menu) { gtk_menu_button_set_menu_model(opaque, menu.cast()) }
    let popover = Object.retaining(OpaquePointer(gtk_menu_button_get_popover(opaque)))
    model.attachCustomWidgets(to: popover.opaque)
    popover.returnFocusOnClosing()
    gtk_widget_set_focus_on_click(gtk_widget_get_first_child(widget), 0)
  }
}

extension Stack {
  /// Opens a menu at a point. A stack serves as the parent because its layout places popovers.
  package func showMenu(_ sections: [[MenuItem]], at point: Point) {
    var model = MenuModel()
    let menu: Object = model.build(sections)
    let popover: Widget = withExtendedLifetime(menu) {
      Widget(taking: gtk_popover_menu_new_from_model(menu.cast()))
    }
    gtk_widget_set_parent(popover.widget, widget)

    model.attachCustomWidgets(to: popover.opaque)
    // GDK logs a critical for a place that is on no monitor, as the middle of a cut-off cell may be.
    var place = GdkRectangle(
      x: Int32(max(min(point.x, bounds.width - 1), 0)),
      y: Int32(max(min(point.y, bounds.height - 1), 0)), width: 1, height: 1)
    gtk_popover_set_pointing_to(popover.cast(), &place)
    gtk_popover_set_has_arrow(popover.cast(), 0)
    // Beside the pointer a tall menu slides up to fit the screen, and below it GTK cuts it short. A
    // phone's screen has no room beside it.
    if bounds.width >= 500 {
      gtk_popover_set_position(
        popover.cast(), Application.isMirrored ? GTK_POS_LEFT : GTK_POS_RIGHT)
      popover.aligned(.fill, .start)
    } else {
      popover.aligned(.start, .fill)
    }
    // The popover is destroyed a turn later, because the chosen item is activated after it has closed.
    popover.on("closed") { _ in
      Task { @MainActor in
        if gtk_widget_get_parent(popover.widget) != nil { popover.destroyPopover() }
      }
    }
    popover.returnFocusOnClosing()
    gtk_popover_popup(popover.cast())
  }
}

extension Widget {
  /// For a custom widget in a menu, which does not close that by itself.
  package func closeEnclosingMenu() {
    guard let menu = gtk_widget_get_ancestor(widget, gtk_popover_get_type()) else { return }
    gtk_popover_popdown(UnsafeMutableRawPointer(menu).assumingMemoryBound(to: GtkPopover.self))
  }

  /// Unparents a popover, and drops the handlers that keep its wrapper alive.
  fileprivate func destroyPopover() {
    // A press that was queued for a menu that has closed leaves GTK 4.8 with a grab on it, and a crash
    // once it is freed. This ends the grab.
    gtk_widget_set_sensitive(widget, 0)
    gtk_widget_unparent(widget)
    g_object_run_dispose(cast())
  }
}

extension Object {
  /// Makes a popover give the focus back to where it was. GTK 4.8 moves it on to the next widget, or
  /// leaves it in a closed submenu, where no shortcut works. A chosen item runs afterwards, so it can
  /// still take the focus.
  fileprivate func returnFocusOnClosing() {
    let popover: UnsafeMutablePointer<GtkWidget> = cast()
    var earlier: Object?
    on("map") { _ in
      let focus = gtk_root_get_focus(gtk_widget_get_root(popover))
      earlier = focus.map { Object.retaining(OpaquePointer($0)) }
    }
    on("closed") { _ in
      guard let focus = earlier.take() else { return }
      FocusKeeper.focus(focus.cast())
      // GTK 4.22 then hands the focus to the menu's button.
      let button = Widget(taking: g_object_ref(gtk_widget_get_parent(popover)))
      guard g_type_check_instance_is_a(button.cast(), gtk_menu_button_get_type()) != 0 else {
        return
      }
      Reaction.runBeforeNextEvent { if button.hasFocusWithin { FocusKeeper.focus(focus.cast()) } }
    }
  }
}
