import GalleryModel

/// A `Placement` as a document has it. What is usual is left out.
struct BoardEntry: Codable {
  let x: Double
  let y: Double
  let size: Double
  let angle: Double?
  let layer: Int?
  let opacity: Double?
  let grey: Bool?
  let text: String?

  init(_ placement: Placement) {
    (x, y, size, layer, text) = (
      placement.x, placement.y, placement.size, placement.layer, placement.text
    )
    angle = placement.angle == 0 ? nil : placement.angle
    opacity = placement.opacity == 1 ? nil : placement.opacity
    grey = placement.isGrey ? true : nil
  }

  var placement: Placement {
    var placement = Placement(x: x, y: y, size: size, layer: layer ?? 0, text: text)
    placement.angle = angle ?? 0
    placement.opacity = opacity ?? 1
    placement.isGrey = grey ?? false
    return placement
  }
}
