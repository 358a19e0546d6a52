import DragDrop
import FlowLayout
import GalleryFeatures
import GtkBridge
import Localization

/// Preferences, the list of shortcuts, and About.
@MainActor
struct HelpWindows {
  let window: Window
  let session: LibrarySession

  func showPreferences() {
    let preferences: Preferences = session.preferences
    let (layouts, cadences): ([FlowStyle.Arrangement], [ReorderingCadence]) = (
      [.justified, .equalWidth], ReorderingCadence.allCases
    )
    let grid: [SettingsRow] = [
      SettingsRow(
        tr("Layout"), options: [tr("Justified Rows"), tr("Equal Widths")],
        selected: layouts.firstIndex(of: preferences.arrangement) ?? 0
      ) {
        preferences.arrangement = layouts[$0]
      },
      SettingsRow(
        tr("Captions"), subtitle: tr("Show each title under its picture"),
        isOn: preferences.showsCaptions
      ) { preferences.showsCaptions = $0 },
      SettingsRow(
        tr("Make Room"), subtitle: tr("How soon pictures move aside for a drag"),
        options: [tr("At Once"), tr("After a Moment"), tr("After a Pause")],
        selected: cadences.firstIndex(of: preferences.cadence) ?? 0
      ) { preferences.cadence = cadences[$0] },
    ]
    let folder = SettingsRow(
      tr("Folder to Back Up"), subtitle: session.location.root.description)
    window.showPanel(
      tr("Preferences"), SettingsPage([(tr("Grid"), grid), (tr("Library"), [folder])]), width: 600,
      height: 440)
  }

  /// `keys` has the shortcut of each of the window's actions.
  func showShortcuts(_ keys: [String: String]) {
    func row(_ title: String, _ actions: String...) -> SettingsRow {
      SettingsRow(title, keys: actions.compactMap { keys[$0] }.joined(separator: " "))
    }
    let pictures: [SettingsRow] = [
      row(tr("Add Pictures"), "add-pictures"), row(tr("Add from Address"), "add-address"),
      row(tr("Copy"), "copy"), row(tr("Paste"), "paste"),
      row(tr("Select All"), "select-all"), row(tr("Move to Trash"), "trash"),
      row(tr("Undo"), "undo"), row(tr("Redo"), "redo"),
    ]
    let ordering: [SettingsRow] = [
      SettingsRow(tr("Lift or Drop the Selection"), keys: "space"),
      SettingsRow(tr("Carry It"), keys: "Left Right Up Down"),
      SettingsRow(tr("Cancel a Drag"), keys: "Escape"),
      row(tr("Move by One Place"), "move-earlier", "move-later"),
      row(tr("Move to Start"), "move-start"), row(tr("Move to End"), "move-end"),
    ]
    let viewing: [SettingsRow] = [
      SettingsRow(tr("Open a Picture"), keys: "Return"),
      row(tr("Change the Size"), "zoom-in", "zoom-out"), row(tr("Slideshow"), "slideshow"),
      row(tr("Full Screen"), "full-screen"), row(tr("Details"), "details"),
      row(tr("Search"), "search"), row(tr("Galleries"), "sidebar"),
    ]
    let general: [SettingsRow] = [
      row(tr("New Gallery"), "new-gallery"), row(tr("Rename Gallery"), "rename-gallery"),
      row(tr("Print"), "print-sheet"),
      row(tr("New Window"), "new-window"), row(tr("Preferences"), "preferences"),
      row(tr("Keyboard Shortcuts"), "shortcuts"),
      row(tr("Close Window"), "close"), row(tr("Quit"), "quit"),
    ]
    window.showPanel(
      tr("Keyboard Shortcuts"),
      SettingsPage([
        (tr("Pictures"), pictures), (tr("Ordering"), ordering), (tr("Viewing"), viewing),
        (tr("General"), general),
      ]),
      width: 560, height: 680)
  }

  func showAbout() {
    window.showAbout(
      comments: tr("Collect pictures and put them in order by hand."),
      licence: tr("No licence has been chosen yet, and none is granted."),
      translators: tr("translator-credits"))
  }
}
