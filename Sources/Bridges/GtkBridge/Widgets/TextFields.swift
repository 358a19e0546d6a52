import CGtkShim

/// A widget in which plain text is typed.
@MainActor
package protocol TextInput: Widget {
  var text: String { get set }
  func setEditable(_ isEditable: Bool)
  func onChange(_ handler: @escaping @MainActor () -> Void)
}

/// One line of plain text.
package class TextField: Widget, TextInput {
  /// Enter presses the default button of its dialog.
  package init(placeholder: String) {
    super.init(taking: gtk_entry_new())
    gtk_entry_set_placeholder_text(cast(), placeholder)
    gtk_entry_set_activates_default(cast(), 1)
    gtk_editable_set_width_chars(opaque, 4)
  }

  /// A `GtkSearchEntry`, with its icon and its button for clearing.
  package init(searchingFor placeholder: String) {
    super.init(taking: gtk_search_entry_new())
    gtk_text_set_placeholder_text(
      UnsafeMutablePointer(gtk_editable_get_delegate(opaque)), placeholder)
    gtk_editable_set_width_chars(opaque, 4)
  }

  package var text: String {
    get { String(cString: gtk_editable_get_text(opaque)) }
    set { gtk_editable_set_text(opaque, newValue) }
  }

  /// Takes the focus, with all the text selected. If the focus came first, GTK 4.8 would warn of an
  /// "unexpected blinking selection" while the field is not on screen yet.
  package func beginEditing() {
    gtk_editable_select_region(opaque, 0, -1)
    grabFocus()
  }

  /// Takes the focus, with the cursor after the text and nothing selected.
  package func continueEditing() {
    if !holdsWindowsFocus { grabFocus() }
    gtk_editable_set_position(opaque, -1)
  }

  /// GTK's field takes any drag that offers text, which a browser's picture does.
  package func leaveDropsToParent() {
    let inner = g_object_ref(UnsafeMutableRawPointer(gtk_editable_get_delegate(opaque)))
    let text = Widget(taking: inner?.assumingMemoryBound(to: GtkWidget.self))
    // A target that is only switched off still marks the field as a drag enters, and never unmarks it.
    for target in text.controllers(ofType: gtk_drop_target_get_type()) {
      gtk_widget_remove_controller(text.widget, target.opaque)
    }
  }

  package func setPlaceholder(_ text: String) {
    gtk_text_set_placeholder_text(UnsafeMutablePointer(gtk_editable_get_delegate(opaque)), text)
  }

  package func setEditable(_ isEditable: Bool) {
    gtk_editable_set_editable(opaque, isEditable.gboolean)
  }

  package func onChange(_ handler: @escaping @MainActor () -> Void) {
    on("changed") { _ in handler() }
  }

  /// `handler` runs when the selection has become empty, by whatever cause.
  package func onDeselect(_ handler: @escaping @MainActor () -> Void) {
    for end in ["selection-bound", "cursor-position"] {
      on("notify::\(end)") { [field = opaque] _ in
        if gtk_editable_get_selection_bounds(field, nil, nil) == 0 { handler() }
      }
    }
  }

  package func onEnter(_ handler: @escaping @MainActor () -> Void) {
    on("activate") { _ in handler() }
  }
}

/// Several lines of plain text.
package final class TextArea: Widget, TextInput {
  private let buffer: Object = Object(taking: gtk_text_buffer_new(nil))

  package init() {
    super.init(taking: gtk_text_view_new_with_buffer(buffer.cast()))
    gtk_text_view_set_wrap_mode(cast(), GTK_WRAP_WORD_CHAR)
    gtk_text_view_set_accepts_tab(cast(), 0)
  }

  package var text: String {
    get {
      var start = GtkTextIter()
      var end = GtkTextIter()
      gtk_text_buffer_get_bounds(buffer.cast(), &start, &end)
      return String(taking: gtk_text_buffer_get_text(buffer.cast(), &start, &end, 1)) ?? ""
    }
    set { gtk_text_buffer_set_text(buffer.cast(), newValue, -1) }
  }

  package func setEditable(_ isEditable: Bool) {
    gtk_text_view_set_editable(cast(), isEditable.gboolean)
  }

  package func onChange(_ handler: @escaping @MainActor () -> Void) {
    buffer.on("changed") { _ in handler() }
  }
}
