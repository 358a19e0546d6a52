import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages
import Scheduling

/// Draws the shelf's pile in the corner of the grid. A click opens the shelf.
@MainActor
final class ShelfView {
  static let iconName: String = "view-paged-symbolic"
  /// The pictures' rotations in degrees, from the top of the pile down.
  private static let tilts: [Double] = [0, 7, -7]

  let root: Revealer

  private let pile: ShelfPile
  private let textures: ThumbnailTextures
  private let canvas: Canvas = Canvas().sized(
    width: Int(ShelfPile.side), height: Int(ShelfPile.side))
  private let label: Label = Label().ellipsized().yielding().styled("caption-heading", "numeric")
  private let emptyIcon: Icon = Icon(ShelfView.iconName, size: 32).styled("empty")
  private let button: Button
  private let holder: Stack
  private let clear: Button = Button(icon: "window-close-symbolic", .clearShelf)
  private var cards: [(facts: PictureFacts, texture: PosedTexture?)] = []
  private var reaction: Reaction?

  init(
    pile: ShelfPile, textures: ThumbnailTextures, bridge: DragDropBridge,
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    self.pile = pile
    self.textures = textures
    let face = Overlay(canvas, [label.aligned(.fill, .start), emptyIcon])
    button = Button(content: face, action: WindowAction.openShelf.name).styled("pile")
    clear.styled("circular", "clear").aligned(.end, .start)
    holder = Stack(.vertical, [Overlay(button, [clear])])
    root = Revealer(holder, by: .fading).styled("shelf").aligned(.end, .end)

    let showMenu: @MainActor (Point) -> Void = { [weak self] in
      self?.holder.showMenu(menu(), at: $0)
    }
    let source = DragDropBridge.Source(
      texture: { $0.sourceID?.picture.flatMap(pile.image).flatMap { textures.texture(of: $0) } },
      showMenu: showMenu)
    bridge.attach(pile.dragInteraction, to: button, as: source)
    bridge.attach(pile.dropInteraction, to: holder, view: button)
    button.onSecondaryClick(showMenu)
    canvas.draw = { [weak self] painter, _ in self?.draw(with: painter) }
    canvas.onScaleChange { [weak self] in self?.update() }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  isolated deinit {
    textures.want([], for: self)
  }

  private func update() {
    let state: ShelfPile.State = pile.state
    root.setRevealed(state != .hidden)
    root.setTakesPointer(state != .hidden)
    // While it fades out, it keeps the look that it had.
    guard state != .hidden else { return }
    let count: Int = pile.shelf.count
    label.text = count == 0 ? tr("Shelf") : tr("Shelf · \(grouped(count))")
    button.named(count == 0 ? tr("Shelf") : tr("Shelf, \(pictureCount(count))"))
    button.setStyle("inviting", state == .inviting)
    button.setStyle("hovered", state == .hovered)
    emptyIcon.isVisible = count == 0 && state != .receiving
    clear.isVisible = state == .resting
    canvas.opacity = state == .lifted ? 0.28 : 1
    let needs = pile.topImages.map {
      ThumbnailNeed($0, in: ShelfPile.frame(of: $0.facts), scale: canvas.scale)
    }
    textures.want(needs, for: self)
    cards = needs.map { ($0.image.facts, textures.texture(for: $0)) }
    canvas.redraw()
  }

  private func draw(with painter: Painter) {
    for (card, tilt) in zip(cards, Self.tilts).reversed() {
      let frame: Rect = ShelfPile.frame(of: card.facts)
      painter.rotated(by: tilt, around: frame.center) {
        painter.clipped(to: frame, radius: 4) {
          painter.fill(frame, Color(card.facts.underlayColor))
          if let texture = card.texture { painter.draw(texture, in: frame) }
        }
        painter.outline(frame, radius: 4, width: 1, Color(0xFFFFFF, alpha: 0.6))
      }
    }
  }
}
