import CodecBridge

/// A linear map between colour spaces, as its three columns.
struct ColorMatrix {
  typealias Color = SIMD3<Double>

  private static let identity: ColorMatrix = ColorMatrix([1, 0, 0], [0, 1, 0], [0, 0, 1])
  /// From XYZ to the responses of the eye's cones, by Bradford's transform.
  private static let cones: ColorMatrix = ColorMatrix(
    [0.8951, -0.7502, 0.0389], [0.2664, 1.7135, -0.0685], [-0.1614, 0.0367, 1.0296])

  private let x: Color
  private let y: Color
  private let z: Color

  private init(_ x: Color, _ y: Color, _ z: Color) {
    (self.x, self.y, self.z) = (x, y, z)
  }

  /// From linear light with these primaries to linear sRGB, with white kept white. Primaries that
  /// span no colour space are taken for sRGB's.
  init(toSRGBFrom primaries: ColorTags.Primaries) {
    let (source, target) = (Self.toXYZ(from: primaries), Self.toXYZ(from: .sRGB))
    let gains = (Self.cones * (target * Color.one)) / (Self.cones * (source * Color.one))
    let adaptation = Self.cones.inverse * Self.identity.scaled(by: gains) * Self.cones
    let whole = target.inverse * adaptation * source
    self = (whole * Color.one).sum().isFinite ? whole : Self.identity
  }

  static func * (matrix: ColorMatrix, color: Color) -> Color {
    let (red, green, blue) = (matrix.x * color.x, matrix.y * color.y, matrix.z * color.z)
    return red + green + blue
  }

  static func * (left: ColorMatrix, right: ColorMatrix) -> ColorMatrix {
    ColorMatrix(left * right.x, left * right.y, left * right.z)
  }

  private static func toXYZ(from primaries: ColorTags.Primaries) -> ColorMatrix {
    let points = primaries.points.map { Color($0.x, $0.y, 1 - $0.x - $0.y) }
    let unscaled = ColorMatrix(points[0], points[1], points[2])
    return unscaled.scaled(by: unscaled.inverse * (points[3] / points[3].y))
  }

  private func scaled(by factors: Color) -> ColorMatrix {
    ColorMatrix(x * factors.x, y * factors.y, z * factors.z)
  }

  private var inverse: ColorMatrix {
    func cross(_ a: Color, _ b: Color) -> Color {
      Color(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }
    let rows = [cross(y, z), cross(z, x), cross(x, y)]
    let determinant = (x * rows[0]).sum()
    let columns = (0..<3).map { Color(rows[0][$0], rows[1][$0], rows[2][$0]) / determinant }
    return ColorMatrix(columns[0], columns[1], columns[2])
  }
}
