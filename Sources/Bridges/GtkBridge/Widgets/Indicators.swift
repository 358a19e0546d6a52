import CGtkShim

/// An invisible label through which messages reach screen readers.
package final class Announcer: Widget {
  package init() {
    super.init(taking: salon_status_label_new())
    gtk_label_set_ellipsize(opaque, PANGO_ELLIPSIZE_END)
    opacity = 0
    ignoringPointer().aligned(.start, .end)
  }

  package func announce(_ text: String) {
    salon_status_announce(widget, text)
  }
}

package final class Icon: Widget {
  package init(_ name: String, size: Int = 16) {
    super.init(taking: gtk_image_new_from_icon_name(name))
    gtk_image_set_pixel_size(opaque, Int32(size))
  }

  package func setName(_ name: String) {
    gtk_image_set_from_icon_name(opaque, name)
  }
}

package final class Spinner: Widget {
  package init(size: Int) {
    super.init(taking: gtk_spinner_new())
    sized(width: size, height: size)
    gtk_spinner_start(opaque)
  }
}

package final class ProgressBar: Widget {
  package init() {
    super.init(taking: gtk_progress_bar_new())
  }

  package func setFraction(_ fraction: Double) {
    if fraction != gtk_progress_bar_get_fraction(opaque) {
      gtk_progress_bar_set_fraction(opaque, fraction)
    }
  }
}

package final class WindowTitle: Widget {
  package init() {
    super.init(taking: adw_window_title_new("", ""))
  }

  package func set(title: String, subtitle: String) {
    adw_window_title_set_title(opaque, title)
    adw_window_title_set_subtitle(opaque, subtitle)
  }
}

/// The page for an empty, loading or failed state. Its texts are plain.
package final class StatusPage: Widget {
  package init(child: Widget? = nil) {
    super.init(taking: adw_status_page_new())
    adw_status_page_set_child(opaque, child?.widget)
  }

  package func set(icon: String?, title: String, description: String) {
    adw_status_page_set_icon_name(opaque, icon)
    adw_status_page_set_title(opaque, title)
    adw_status_page_set_description(opaque, escapingMarkup(description))
  }
}

func escapingMarkup(_ text: String) -> String {
  String(taking: g_markup_escape_text(text, -1)) ?? ""
}
