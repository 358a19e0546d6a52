import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages
import Scheduling

/// The galleries in the trash, above its pictures. Each row has Restore and Delete Forever, which
/// Enter and Delete press too.
@MainActor
final class TrashedGalleries {
  private final class Row: FlowCell {
    let child: FlowBoxChild
    private(set) var gallery: Gallery?

    private let name: Label = Label().ellipsized().yielding().leading().styled("heading")
    private let count: Label = Label().ellipsized().yielding().leading().styled(
      "dim-label", "caption")
    private let content: Stack = Stack(.horizontal, spacing: 6).styled("card")
    private var restoreButton: Widget?

    init(
      restore: @escaping @MainActor (Gallery) -> Void,
      delete: @escaping @MainActor (Gallery) -> Void
    ) {
      child = FlowBoxChild(content: content)
      let restoreButton = Button(tr("Restore")) { [weak self] in
        if let gallery = self?.gallery { restore(gallery) }
      }
      let deleteButton = Button(icon: "edit-delete-symbolic", name: tr("Delete Forever")) {
        [weak self] in
        if let gallery = self?.gallery { delete(gallery) }
      }
      let texts = Stack(.vertical, [name, count]).aligned(.fill, .center).expanding(
        horizontally: true)
      content.setChildren([
        texts, restoreButton.aligned(.end, .center),
        deleteButton.styled("flat").aligned(.end, .center),
      ])
      self.restoreButton = restoreButton
    }

    func show(_ new: Gallery?, among galleries: GalleryIndex) {
      guard let new, new != gallery else { return }
      gallery = new
      name.text = new.displayName
      count.text = tr("Gallery of \(pictureCount(galleries.pictureCount(inTrashed: new)))")
      child.setName(new.displayName)
      restoreButton?.named(tr("Restore \(new.displayName)"))
    }
  }

  private static let mostRowsInView: Double = 3.5

  private let picker: GalleryPicker
  private let list: RecyclingFlowBox<Row>
  private let reaction: Reaction

  var root: Widget { list.scroller }

  init(
    galleries: GalleryIndex, navigation: Navigation, router: DragDropRouter,
    restore: @escaping @MainActor (Gallery) -> Void, delete: @escaping @MainActor (Gallery) -> Void
  ) {
    let picker = GalleryPicker(router: router)
    self.picker = picker
    list = RecyclingFlowBox(collection: picker.collection, name: tr("Galleries in the Trash")) {
      Row(restore: restore, delete: delete)
    }
    list.scroller.styled("view", "deleted-galleries")
    list.configure = { rows in
      for (row, model) in rows { row.show(picker.gallery(in: model.slot?.id), among: galleries) }
    }
    list.cursor = { picker.cursor?.slot }
    list.viewport.onKey { key in
      guard let gallery = picker.gallery(in: picker.cursor?.slot) else { return false }
      switch GridKey(name: key.name) {
      case .move(let move): picker.moveCursor(move)
      case .enter, .space: restore(gallery)
      case .delete: delete(gallery)
      default: return false
      }
      return true
    }
    list.viewport.onPress { event in
      guard case .began(let point, _, _) = event, let slot = picker.collection.cell(at: point)?.slot
      else { return }
      picker.moveCursor(to: slot.id)
    }
    reaction = .updatingWidgets { [scroller = list.scroller] in
      let trashed = navigation.source.holdsTrash ? galleries.trashed : []
      let rows = min(Double(trashed.count), Self.mostRowsInView)
      scroller.sized(
        height: Int(
          rows * (GalleryPicker.rowHeight + GalleryPicker.spacing) + GalleryPicker.spacing))
      scroller.isVisible = !trashed.isEmpty
      picker.show(trashed)
    }
  }
}
