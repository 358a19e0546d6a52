import Boards
import DragDrop
import Exchange
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import PixelGeometry
import Scheduling

/// The export sheet's preview, with the buttons that turn its pages.
@MainActor
final class PreviewPane {
  private static let margin: Double = 22
  /// Any further pictures of a crowded mood board show as their average colours.
  private static let mostThumbnails: Int = 400

  let root: Widget
  private let preview: LivePreview
  private let thumbnails: ThumbnailTextures
  private let canvas: Canvas = Canvas().expanding(horizontally: true, vertically: true).sized(
    width: 200, height: 140)
  private var leaves: [(leaf: ExportPreview.Leaf, texture: Texture?)?] = []
  private let notes: NotePainter = NotePainter()
  private var reactions: [Reaction] = []
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.canvas.redraw() }

  init(_ preview: LivePreview, thumbnails: ThumbnailTextures) {
    self.preview = preview
    self.thumbnails = thumbnails
    let problem = Label().wrapping(centered: true).styled("dim-label", "preview-problem").aligned(
      .center, .center)
    let spinner = Spinner(size: 16).styled("preview-spinner").aligned(.end, .start)
    let remarks = Label().wrapping(centered: true).styled("osd", "drop-hint").aligned(.center, .end)
    let name = Label().ellipsized().yielding().styled("heading")
    let summary = Label().ellipsized().yielding().styled("numeric")
    let lines = Stack(.vertical, [name, summary]).aligned(.fill, .center).expanding(
      horizontally: true)
    let previous = Button(icon: "go-previous-symbolic", name: tr("Previous")) {
      preview.turn(by: -1)
    }
    let next = Button(icon: "go-next-symbolic", name: tr("Next")) { preview.turn(by: 1) }
    for button in [previous, next] { button.styled("flat", "circular").aligned(.center, .center) }
    let pager = Stack(.horizontal, spacing: 6, [previous, lines, next]).styled("pager").sized(
      height: 64)
    root = Stack(
      .vertical, [Overlay(canvas.named(tr("Preview")), [problem, remarks, spinner]), pager]
    )
    .styled("export-preview")
    canvas.draw = { [weak self] painter, bounds in
      self?.tracker.track { self?.draw(with: painter, in: bounds) }
    }
    canvas.onWheel { clicks, _ in
      preview.turn(by: Int(clicks))
      return true
    }
    reactions = [
      .updatingWidgets {
        for (label, text) in [
          (problem, preview.problem ?? ""), (remarks, preview.remarks), (name, preview.fileName),
          (summary, preview.summary),
        ] {
          label.text = text
          label.isVisible = !text.isEmpty
        }
        spinner.isVisible = preview.isBusy
        previous.setEnabled(preview.index > 0)
        next.setEnabled(preview.index < preview.count - 1)
        for button in [previous, next] { button.isVisible = preview.count > 1 }
      },
      .updatingWidgets { [weak self] in self?.show(preview.step?.leaves ?? []) },
    ]
  }

  isolated deinit {
    thumbnails.want([], for: self)
  }

  private func show(_ new: [ExportPreview.Leaf?]) {
    leaves = new.map { leaf in
      leaf.map {
        (
          $0,
          $0.rgba.isEmpty
            ? nil
            : Texture(rgba: $0.rgba[...], width: $0.pixelSize.width, height: $0.pixelSize.height)
        )
      }
    }
    canvas.redraw()
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    let room = bounds.inset(by: Self.margin).offset(y: Self.margin / 2)
    let pixels = PixelSize(
      width: Int(room.width * canvas.scale), height: Int(room.height * canvas.scale))
    Task { [preview] in preview.setRoom(pixels) }
    var needs: [ThumbnailNeed] = []
    for case (let index, let (leaf, texture)?) in leaves.enumerated() {
      let spread = room.fitting(
        aspectRatio: leaf.bounds.width * Double(leaves.count) / leaf.bounds.height)
      let width = spread.width / Double(leaves.count)
      let frame = Rect(
        x: spread.x + Double(index) * width, y: spread.y, width: width, height: spread.height
      ).snapped(scale: canvas.scale)
      painter.shadow(around: frame, radius: 0, depth: 0.5)
      if let texture { painter.draw(texture, in: frame) }
      painter.clipped(to: frame) { needs += drawPictures(of: leaf, in: frame, with: painter) }
    }
    thumbnails.want(needs, for: self)
  }

  private func drawPictures(of leaf: ExportPreview.Leaf, in frame: Rect, with painter: Painter)
    -> [ThumbnailNeed]
  {
    let scale = frame.width / leaf.bounds.width
    let inView: (Rect) -> Rect = {
      $0.scaled(by: scale, around: .zero).offset(x: frame.x, y: frame.y)
    }
    var needs: [ThumbnailNeed] = []
    for (index, (image, place)) in leaf.pictures.enumerated() {
      let cell = inView(place).snapped(scale: canvas.scale)
      let need =
        index < Self.mostThumbnails ? ThumbnailNeed(image, in: cell, scale: canvas.scale) : nil
      let texture = need.flatMap(thumbnails.texture(for:))
      let backdrop =
        leaf.board.map { image.facts.backdropColor(onBoardOf: $0.background) }
        ?? image.facts.paperColor
      painter.placed(as: leaf.board?.placements[index], in: cell) {
        if let color = image.facts.hasAlpha ? backdrop : image.facts.averageColor {
          painter.fill(cell, Color(color))
        }
        if let texture { painter.draw(texture, in: cell) }
      }
      if let need { needs.append(need) }
    }
    for note in leaf.board?.notes ?? [] {
      notes.draw(
        note.placement, in: Box(inView(note.box.rect), angle: note.box.angle),
        fontSize: note.placement.size * scale, with: painter)
    }
    return needs
  }
}

extension Painter {
  fileprivate func placed(as placement: Placement?, in rect: Rect, _ body: () -> Void) {
    guard let placement else { return body() }
    rotated(by: placement.angle, around: rect.center) {
      faded(to: placement.opacity) { greyed(placement.isGrey, body) }
    }
  }
}
