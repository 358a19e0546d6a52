import DragDrop

/// Animates a drag's previews from the pointer to where they land. A landing's frame can move
/// meanwhile, so it is asked for on every tick.
@MainActor
final class Flight {
  private static let seconds: Double = 0.26

  let stack: PreviewStack
  private(set) weak var layer: Canvas?

  private let cards: [PreviewStack.Card]
  private let landings: [Landing]
  private let ticker: FrameTicker
  private let easing: Easing

  init(
    of stack: PreviewStack, from cards: [PreviewStack.Card], to landings: [Landing],
    in layer: Canvas,
    arrived: @escaping @MainActor () -> Void
  ) {
    self.stack = stack
    self.cards = cards
    self.landings = landings
    self.layer = layer
    ticker = FrameTicker(layer)
    easing = Easing(start: ticker.now, duration: Self.seconds)
    ticker.step = { [weak self] _ in
      guard let self else { return false }
      self.layer?.redraw()
      guard easing.progress(at: ticker.now) == 1 else { return true }
      arrived()
      return false
    }
    ticker.start()
  }

  func draw(with painter: Painter) {
    let progress: Double = easing.progress(at: ticker.now)
    stack.draw(cards.map { moved($0, by: progress) }, with: painter)
  }

  private func moved(_ start: PreviewStack.Card, by progress: Double) -> PreviewStack.Card {
    var card: PreviewStack.Card = start
    card.tilt *= 1 - progress
    card.depth *= 1 - progress
    guard let layer, let landing = landings.first(where: { $0.item === card.item }),
      let goal = landing.frame().flatMap({ (landing.view as? Widget)?.convert($0, to: layer) })
    else {
      card.opacity *= 1 - progress
      return card
    }
    let shape: Double = card.frame.width / card.frame.height
    card.frame = card.frame.interpolated(
      to: landing.vanishes ? goal.fitting(aspectRatio: shape) : goal, by: progress)
    if landing.vanishes { card.opacity *= min((1 - progress) * 8, 1) }
    return card
  }
}
