import CGtkShim
import Localization

/// A reusable cell of a `RecyclingFlowBox`.
@MainActor
package protocol FlowCell: AnyObject {
  var child: FlowBoxChild { get }
}

package final class FlowBoxChild: Widget {
  private var shownState: (isSelected: Bool, position: Int, count: Int, detail: String)?

  package init(content: Widget) {
    super.init(taking: gtk_flow_box_child_new())
    gtk_flow_box_child_set_child(cast(), content.widget)
  }

  /// Orca 43 reads a cell's content and not the cell, and before GTK 4.12 that is named after its class.
  package func setName(_ name: String) {
    named(name)
    if gtk_get_minor_version() < 12 {
      salon_accessible_set_label(gtk_flow_box_child_get_child(cast()), name)
    }
  }

  /// Tells assistive technology the cell's state, which GTK cannot know, since the flow box's own
  /// selection and order are not used. Positions count from 1.
  package func setAccessibleState(isSelected: Bool, position: Int, count: Int, detail: String = "")
  {
    guard shownState.map({ $0 != (isSelected, position, count, detail) }) ?? true else { return }
    shownState = (isSelected, position, count, detail)
    salon_accessible_set_selected(widget, isSelected.gboolean)
    salon_accessible_set_position(widget, Int32(clamping: position), Int32(clamping: count))
    // GTK 4.8 does not pass the position on to screen readers, so the description repeats it.
    let place: String = tr("\(grouped(position)) of \(grouped(count))")
    salon_accessible_set_description(widget, detail.isEmpty ? place : "\(place), \(detail)")
  }
}
