import DragDrop
import Exchange
import GalleryFeatures
import GtkBridge
import Localization
import Posix

/// What the toast holds for a finished export: its words, which can be dragged as the file, and its buttons.
@MainActor
final class ExportResultView {
  private unowned let window: Window
  private let icon: Icon = Icon("folder", size: 24)
  private let label: Label = Label().wrapping(lines: 6).leading().styled("heading").expanding(
    horizontally: true)
  private let handle: Stack
  private let buttons: Stack = Stack(.horizontal, spacing: 6).aligned(.end, .center)
  private let root: Stack
  private let interaction: DragInteraction = DragInteraction()
  /// The interaction holds its delegate weakly.
  private var file: ExportedFile?

  init(in window: Window, bridge: DragDropBridge) {
    self.window = window
    handle = Stack(.horizontal, spacing: 10, [icon, label]).styled("result-handle").expanding(
      horizontally: true)
    handle.setCursor("grab")
    handle.setTooltip(tr("Drag it into a folder or another application"))
    root = Stack(.horizontal, spacing: 6, [handle, buttons])
    bridge.attach(
      interaction, to: handle,
      as: DragDropBridge.Source(texture: { _ in nil }, risesUnderPointer: false))
  }

  /// `done` is called when a button has been used.
  func showing(
    _ file: ExportedFile, text: String, isNarrow: Bool, details: (@MainActor () -> Void)?,
    done: @escaping @MainActor () -> Void
  ) -> Widget {
    self.file = file
    interaction.delegate = file
    file.bounds = { [handle] in handle.bounds }
    icon.setName(Self.iconName(for: file.format))
    label.text = text
    let open = Button(tr("Open")) { [unowned window] in
      window.open(address: file.format.entrance(of: file.path).uri)
      done()
    }
    let reveal: @MainActor () -> Void = { [unowned window] in
      window.reveal(file.path)
      done()
    }
    let name = tr("Show in Folder")
    let show =
      isNarrow
      ? Button(icon: "folder-open-symbolic", name: name, clicked: reveal)
      : Button(name, clicked: reveal)
    buttons.setChildren(
      (details.map { [Button(tr("Details"), clicked: $0)] } ?? []) + [open, show])
    return root
  }

  private static func iconName(for format: ExportFormat) -> String {
    switch format {
    case .folder, .html: "folder-symbolic"
    case .pdf, .salon: "x-office-document-symbolic"
    case .image: "image-x-generic-symbolic"
    }
  }
}
