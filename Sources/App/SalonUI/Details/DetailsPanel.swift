import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Scheduling

/// The panel beside the pictures that tells of the selection. It reads nothing while it is hidden.
@MainActor
final class DetailsPanel {
  private static let width: Double = 280
  /// The margin that the style sheet gives the form.
  private static let margin: Double = 14

  let root: Stack = Stack(.vertical).styled("details", "background").sized(width: Int(width))
    .expanding(horizontally: false)
  /// Called when the keys should go back to the pictures.
  var didFinishTyping: @MainActor () -> Void = {}

  private let model: WindowModel
  private let layout: WindowLayout
  private let textures: ThumbnailTextures
  private let bridge: DragDropBridge
  private let empty: StatusPage = StatusPage().styled("compact").expanding(vertically: true)
  /// Made when it is first needed.
  private var form: DetailsForm?
  private var shown: PictureSet = []
  private var reaction: Reaction?

  init(
    model: WindowModel, layout: WindowLayout, textures: ThumbnailTextures, bridge: DragDropBridge
  ) {
    self.bridge = bridge
    self.model = model
    self.layout = layout
    self.textures = textures
    root.append(empty)
    empty.set(
      icon: "salon-info-symbolic", title: tr("Nothing Selected"),
      description: tr("Select pictures to see and edit their details."))
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  func focusNote() {
    update()
    form?.note.input.grabFocus()
  }

  private func update() {
    guard layout.showsDetails else { return }
    let selected = model.selection.value.ids
    if selected != shown {
      // What is typed next must not overwrite the text of a picture that the user never chose.
      if !shown.isEmpty, root.holdsWindowsFocus { didFinishTyping() }
      shown = selected
      form?.selectionDidChange()
    }
    let picture = model.details.picture
    let hasSubject = picture != nil || selected.count > 1
    if hasSubject, form == nil { makeForm() }
    form?.root.isVisible = hasSubject
    empty.isVisible = selected.isEmpty
    if let picture {
      form?.show(picture)
    } else if hasSubject {
      form?.showSeveral()
    } else {
      form?.showNothing()
    }
  }

  /// A field that has lost the focus shows what was saved.
  private func makeForm() {
    let made = DetailsForm(
      width: Self.width - 2 * Self.margin, model: model, textures: textures, bridge: bridge,
      didFinishTyping: { [weak self] in self?.didFinishTyping() },
      didLeaveField: { [weak self] in self?.update() })
    root.append(made.root)
    form = made
  }
}
