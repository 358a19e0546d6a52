import GalleryFeatures
import GalleryModel
import GtkBridge
import Scheduling

/// What a window does for its actions.
@MainActor
protocol ActionPerforming {
  var model: WindowModel { get }
  func perform(_ action: WindowAction)
  func perform(_ action: ValueAction, with value: String)
  func isOn(_ toggle: WindowAction) -> Bool
  /// The value whose radio button is on.
  func state(of choice: ValueAction) -> String
}

extension ActionPerforming {
  func perform(_ action: ValueAction, with value: String) {}
  func state(of choice: ValueAction) -> String { "" }
}

/// Gives a window a GTK action and its shortcuts for each entry of the table, and keeps them enabled
/// and checked for as long as it is held.
@MainActor
final class ActionInstaller {
  private static let toggles: [WindowAction] = [
    .captions, .numbers, .sidebar, .details, .toggleSearch, .toggleFilter, .mirror, .grey,
    .eyedropper, .filmstrip, .autoAdvance, .loop, .slideCaptions, .presenterWindow, .board,
    .onBoard(.snap),
  ]
  /// Those that menus show as radio buttons.
  private static let choices: [ValueAction] = [
    .arrangement, .searchScope, .filterTerm, .cropRatio, .pace,
  ]

  private let reaction: Reaction

  /// The handlers live as long as the GTK window, and so must not hold it. `performer` gives nil once
  /// the window has gone.
  init(
    _ entries: [WindowAction] = WindowAction.all, values: [ValueAction] = ValueAction.allCases,
    in window: Window, availability: Availability,
    performer: @escaping @MainActor () -> (any ActionPerforming)?
  ) {
    var conditional: [(action: Action, needs: Requirement)] = []
    var checked: [(action: Action, entry: WindowAction)] = []
    for entry in entries {
      let definition = entry.definition
      let isToggle = Self.toggles.contains(entry)
      let action = window.addAction(entry.name, isToggle: isToggle, shortcuts: definition.keys) {
        performer()?.perform(entry)
      }
      if isToggle { checked.append((action, entry)) }
      if definition.needs != .nothing { conditional.append((action, definition.needs)) }
    }
    var chosen: [(action: Action, entry: ValueAction)] = []
    for entry in values {
      let isChoice = Self.choices.contains(entry)
      let action = window.addAction(entry.rawValue, state: isChoice ? "" : nil) {
        performer()?.perform(entry, with: $0)
      }
      if isChoice { chosen.append((action, entry)) }
      if entry == .sort { conditional.append((action, .ownOrder)) }
    }
    // A shortcut cannot name Shift and a digit, which is another sign on every layout.
    window.onUnusedKey { key in
      guard !key.held.control, !key.held.alt, !availability.meets(.presentation),
        let stars = key.digit, Marks.starRange.contains(stars)
      else { return false }
      performer()?.model.marks.markSelection(.stars(stars), advancing: key.held.shift)
      return true
    }

    // An empty field passes on Ctrl+A, and a locked one letters too. They must not reach the pictures.
    // The handler that is added last is asked first.
    window.onUnusedKey { [weak window] key in
      let isText = key.held.control ? key.name.lowercased() == "a" : key.name.count == 1
      return isText && !key.held.alt && window?.isTyping == true
    }
    reaction = .updatingWidgets {
      for (action, needs) in conditional { action.setEnabled(availability.meets(needs)) }
      guard let performer = performer() else { return }
      for (action, entry) in checked { action.setChecked(performer.isOn(entry)) }
      for (action, entry) in chosen { action.setState(performer.state(of: entry)) }
    }
  }
}
