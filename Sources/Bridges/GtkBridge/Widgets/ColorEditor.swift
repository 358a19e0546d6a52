import CGtkShim

/// GTK's plane, slider and field for choosing any colour. Colours are `0xRRGGBB`.
package final class ColorEditor: Widget {
  package init(_ color: UInt32) {
    super.init(taking: salon_color_editor_new())
    var rgba = Color(color).rgba
    salon_object_set_color(widget, "rgba", &rgba)
  }

  package var color: UInt32 { chosenColor(of: widget) }
}

@MainActor
func chosenColor(of chooser: UnsafeMutablePointer<GtkWidget>) -> UInt32 {
  var color = GdkRGBA()
  salon_object_get_color(chooser, "rgba", &color)
  return [color.red, color.green, color.blue].reduce(0) { $0 << 8 | UInt32(($1 * 255).rounded()) }
}
