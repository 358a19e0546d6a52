import DragDrop
import FlowLayout
import GLibBridge
import GalleryFeatures
import GtkBridge
import Localization
import Posix

/// Preferences, the list of shortcuts, and About.
@MainActor
struct HelpWindows {
  let window: Window
  let preferences: Preferences
  let libraryFolder: FilePath

  let search: SearchPreferences

  func showPreferences() {
    let cadences: [(title: String, value: ReorderingCadence)] = [
      (tr("At Once"), .immediate), (tr("After a Moment"), .fast), (tr("After a Pause"), .slow),
    ]
    let grid = [
      choiceRow(tr("Layout"), FlowStyle.Arrangement.choices, for: \.arrangement),
      SwitchRow(
        tr("Captions"), subtitle: tr("Show each title under its picture"),
        isOn: preferences.showsCaptions
      ) {
        [preferences] in preferences.showsCaptions = $0
      },
      choiceRow(
        tr("Make Room"), subtitle: tr("How soon pictures move aside for a drag"), cadences,
        for: \.cadence),
    ]
    let folder = SettingsRow(tr("Where It Is Kept"), subtitle: libraryFolder.description)
    window.showPanel(
      tr("Preferences"),
      SettingsPage([
        SettingsGroup(tr("Grid"), rows: grid), search.makeGroup(),
        SettingsGroup(tr("Library"), rows: [folder]),
      ]), width: 600, height: 620)
  }

  /// Uses a plain panel, because GTK 4.18 deprecates `GtkShortcutsWindow`.
  func showShortcuts() {
    let groups = WindowAction.Topic.allCases.map { topic in
      let actions = WindowAction.all.filter { $0.definition.topic == topic }
      let rows = actions.map { SettingsRow($0.plainTitle, keys: $0.definition.keys.first ?? "") }
      return SettingsGroup(Self.title(of: topic), rows: Self.gridKeys(on: topic) + rows)
    }
    window.showPanel(tr("Keyboard Shortcuts"), SettingsPage(groups), width: 560, height: 680)
  }

  func showAbout() {
    window.showAbout(
      comments: tr("Collect pictures and put them in order by hand."),
      licence: tr("No licence has been chosen yet, and none is granted."),
      translators: tr("translator-credits"))
  }

  private func choiceRow<Value: Equatable>(
    _ title: String, subtitle: String = "", _ choices: [(title: String, value: Value)],
    for preference: ReferenceWritableKeyPath<Preferences, Value>
  ) -> SettingsRow {
    let selected = choices.firstIndex { $0.value == preferences[keyPath: preference] }
    return ChoiceRow(
      title, subtitle: subtitle, options: choices.map(\.title), selected: selected ?? 0
    ) {
      [preferences] in preferences[keyPath: preference] = choices[$0].value
    }
  }

  private static func title(of topic: WindowAction.Topic) -> String {
    switch topic {
    case .pictures: tr("Pictures")
    case .ordering: tr("Ordering")
    case .marks: tr("Stars, Flags and Tags")
    case .sections: tr("Sections")
    case .shelf: tr("Shelf")
    case .viewing: tr("Viewing")
    case .board: tr("Board")
    case .adjusting: tr("Adjusting")
    case .presenting: tr("Presenting")
    case .general: tr("General")
    }
  }

  /// The keys that the grid handles itself, and that are no actions of the window.
  private static func gridKeys(on topic: WindowAction.Topic) -> [SettingsRow] {
    switch topic {
    case .ordering:
      [
        SettingsRow(tr("Lift or Drop the Selection"), keys: "space"),
        SettingsRow(tr("Carry It"), keys: "Left Right Up Down"),
        SettingsRow(tr("Cancel a Drag"), keys: "Escape"),
      ]
    case .viewing:
      [
        SettingsRow(tr("Open a Picture"), keys: "Return"),
        SettingsRow(tr("Play or Pause"), keys: "space"),
        SettingsRow(tr("Previous or Next Frame or Page"), keys: "comma period"),
      ]
    case .board:
      [
        SettingsRow(tr("Move the Selection"), keys: "<Alt>Left <Alt>Right <Alt>Up <Alt>Down"),
        SettingsRow(tr("Pan"), keys: "<Control>Left <Control>Right <Control>Up <Control>Down"),
      ]
    case .marks:
      [
        SettingsRow(tr("Give Stars"), keys: "0...5"),
        SettingsRow(tr("Give Stars or a Flag, and Go On"), keys: "<Shift>3 <Shift>p"),
      ]
    case .presenting:
      [
        SettingsRow(tr("Next or Previous Slide"), keys: "space BackSpace"),
        SettingsRow(tr("Go to a Slide by Its Number"), keys: "7+Return"),
        SettingsRow(tr("Black Screen"), keys: "b"),
        SettingsRow(tr("Play or Pause"), keys: "k"),
        SettingsRow(WindowAction.autoAdvance.plainTitle, keys: "a"),
        SettingsRow(WindowAction.loop.plainTitle, keys: "l"),
        SettingsRow(WindowAction.slideCaptions.plainTitle, keys: "c"),
        SettingsRow(WindowAction.presenterWindow.plainTitle, keys: "<Control>n"),
      ]
    case .pictures, .sections, .shelf, .adjusting, .general: []
    }
  }
}

extension Window {
  /// Opens the manual in the user's browser.
  func openManual() {
    open(address: Installation.shared("salon/manual.html").uri)
  }
}
