import FlowLayout
import GalleryFeatures
import GalleryModel
import GtkBridge
import Scheduling

/// Gives a window a GTK action and its shortcuts for each entry of the table, and keeps them enabled
/// and checked for as long as it is held.
@MainActor
final class ActionInstaller {
  private let reaction: Reaction

  /// The handlers live as long as the GTK window, and so must not hold it.
  init(
    in window: Window, availability: Availability, preferences: Preferences,
    perform: @escaping @MainActor (WindowAction) -> Void,
    send: @escaping @MainActor (GalleryID, _ moves: Bool) -> Void
  ) {
    let conditional: [(action: Action, needs: Requirement)] = WindowAction.all.compactMap { entry in
      guard entry != .captions else { return nil }
      let definition = entry.definition
      let action = window.addAction(entry.name, shortcuts: definition.keys) { perform(entry) }
      return definition.needs == .nothing ? nil : (action, definition.needs)
    }
    let captions = window.addToggle(WindowAction.captions.name) { perform(.captions) }
    let arrangement = window.addAction(ValueAction.arrangement.rawValue, state: "") {
      if let chosen = FlowStyle.Arrangement(rawValue: $0) { preferences.arrangement = chosen }
    }
    let sort = window.addAction(
      ValueAction.sort.rawValue,
      choose: { if let order = PictureOrder(rawValue: $0) { perform(.sort(order)) } })
    for action in [ValueAction.copyToGallery, .moveToGallery] {
      window.addAction(
        action.rawValue,
        choose: { if let id = Int64($0) { send(GalleryID(id), action == .moveToGallery) } })
    }
    reaction = .updatingWidgets {
      for (action, needs) in conditional { action.setEnabled(availability.meets(needs)) }
      sort.setEnabled(availability.meets(WindowAction.sort(.name).definition.needs))
      captions.setChecked(preferences.showsCaptions)
      arrangement.setState(preferences.arrangement.rawValue)
    }
  }
}
