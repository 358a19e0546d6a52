import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// The part of the details panel that tells what is amiss with a file, or still to be had from it.
/// It is hidden for most pictures.
@MainActor
final class FileRemarks {
  let root: Stack

  private let caveat: Label = FileRemarks.label("")
  private let smallerCopy: Stack
  private let labels: Stack

  init(model: WindowModel) {
    let retry = Button(tr("Try for the Larger Copy")) {
      [replacing = model.replacing, editor = model.details] in
      if let picture = editor.picture { Task { await replacing.fetchLargerCopy(of: picture) } }
    }
    smallerCopy = Stack(
      .vertical, spacing: 6,
      [Self.label(tr("A larger copy did not load, so a smaller one was kept.")), retry])
    labels = Stack(
      .vertical, spacing: 6,
      [
        Self.label(tr("A title, a note, tags or stars are written in the file.")),
        Button(tr("Use Them"), clicked: model.marks.takeLabelsFromFiles),
      ])
    root = Stack(.vertical, spacing: 16, [caveat, smallerCopy, labels])
  }

  /// `facts` are those of a lone picture.
  func show(_ facts: PictureFacts?, summary: SelectionSummary?) {
    caveat.text = facts?.caveat?.explanation ?? ""
    caveat.isVisible = !caveat.text.isEmpty
    smallerCopy.isVisible = summary?.isSmallerCopy == true
    labels.isVisible = summary?.lacksLabels == true
    root.isVisible = caveat.isVisible || smallerCopy.isVisible || labels.isVisible
  }

  private static func label(_ text: String) -> Label {
    Label(text).wrapping().yielding().leading().styled("dim-label")
  }
}
