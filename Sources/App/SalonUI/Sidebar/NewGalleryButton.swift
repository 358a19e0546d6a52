import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Scheduling
import Texts

/// The button at the foot of the sidebar. It takes drops, and gives way to a field for the new name.
@MainActor
final class NewGalleryButton {
  let root: Stack

  /// Called when Enter or Escape has closed the field.
  var didFinish: @MainActor () -> Void = {}

  private let commands: GalleryCommands
  private let navigation: Navigation
  private let button: Button = Button(.nameNewGallery).styled("flat")
  private let field: TextField = TextField(placeholder: tr("Name")).named(tr("New Gallery’s Name"))
  private let reaction: Reaction
  /// The gallery that the new one goes inside.
  private var parent: GalleryID?

  init(
    target: NewGalleryTarget, commands: GalleryCommands, navigation: Navigation,
    bridge: DragDropBridge
  ) {
    self.commands = commands
    self.navigation = navigation
    root = Stack(.vertical, [button, field]).styled("new-gallery")
    field.isVisible = false
    bridge.attach(target.interaction, to: root)
    reaction = .updatingWidgets { [button] in button.setStyle("drop-target", target.isHovered) }
    field.onKey { [weak self] key in
      guard key.name == "Escape" else { return false }
      self?.didFinish()
      self?.close()
      return true
    }
    field.onEnter { [weak self] in
      self?.didFinish()
      self?.create()
    }
    field.onFocusLeave { [weak self] in Task { self?.finishUnattended() } }
  }

  /// The field has the keys at once, so that none of the name is lost or taken for a shortcut.
  func askForName(in parent: GalleryID? = nil, startingWith name: String = "") {
    self.parent = parent
    guard !field.isVisible else { return field.grabFocus() }
    field.text = name
    field.isVisible = true
    field.beginEditing()
    button.isVisible = false
  }

  /// A name that was typed is kept when the focus moves on.
  private func finishUnattended() {
    guard field.isVisible, !field.holdsWindowsFocus else { return }
    if field.text.trimmed.isEmpty { close() } else { create(isAttended: false) }
  }

  /// If the user is still attending to it, the gallery is shown, or a refused name is asked for again.
  private func create(isAttended: Bool = true) {
    let name: String = field.text
    close()
    commands.create(named: name, in: parent) { [weak self, parent] gallery in
      guard let self, isAttended else { return }
      if let gallery {
        navigation.show(.gallery(gallery))
      } else {
        askForName(in: parent, startingWith: name)
      }
    }
  }

  private func close() {
    field.isVisible = false
    button.isVisible = true
  }
}
