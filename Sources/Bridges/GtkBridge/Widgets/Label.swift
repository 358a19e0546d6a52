import CGtkShim

/// Shows plain text, never markup.
package final class Label: Widget {
  package init(_ text: String = "") {
    super.init(taking: gtk_label_new(text))
  }

  package var text: String {
    get { String(cString: gtk_label_get_text(opaque)) }
    set { if newValue != text { gtk_label_set_text(opaque, newValue) } }
  }

  package func ellipsized() -> Self {
    gtk_label_set_ellipsize(opaque, PANGO_ELLIPSIZE_END)
    return self
  }

  package func wrapping(lines: Int = -1, centered: Bool = false) -> Self {
    gtk_label_set_wrap(opaque, 1)
    gtk_label_set_wrap_mode(opaque, PANGO_WRAP_WORD_CHAR)
    gtk_label_set_lines(opaque, Int32(lines))
    if centered { gtk_label_set_justify(opaque, GTK_JUSTIFY_CENTER) }
    return lines > 0 ? ellipsized() : self
  }

  /// Asks for no width for its text, so that a long text cannot widen the parent.
  package func yielding() -> Self {
    gtk_label_set_max_width_chars(opaque, 1)
    return self
  }

  /// Asks for no more width than so many letters take.
  package func limited(toLetters count: Int) -> Self {
    gtk_label_set_max_width_chars(opaque, Int32(count))
    return ellipsized()
  }

  /// Centres each of its lines.
  @discardableResult
  package func centered() -> Self {
    gtk_label_set_justify(opaque, GTK_JUSTIFY_CENTER)
    return self
  }

  package func trailing() -> Self {
    gtk_label_set_xalign(opaque, 1)
    gtk_label_set_justify(opaque, GTK_JUSTIFY_RIGHT)
    return self
  }

  package func leading() -> Self {
    gtk_label_set_xalign(opaque, 0)
    return self
  }

  package func selectable() -> Self {
    gtk_label_set_selectable(opaque, 1)
    return self
  }
}
