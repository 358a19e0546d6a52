/// All that is needed to lay a picture out and paint its place. A gallery opens from these alone.
package struct Tile: Equatable, Sendable {
  /// The shape of a picture that has not arrived.
  package static let loadingAspectRatio: Float = 4 / 3
  private static let colorFlag: UInt32 = 1 << 24
  private static let loadingFlag: UInt32 = 1 << 25

  package let id: PictureID
  package let aspectRatio: Float
  /// The colour, with the two flags above it, so that a tile takes 16 bytes.
  private let packed: UInt32

  package init(id: PictureID, aspectRatio: Float, isLoading: Bool, averageColor: UInt32?) {
    self.id = id
    self.aspectRatio = aspectRatio
    packed =
      (averageColor.map { $0 & 0xFF_FFFF | Self.colorFlag } ?? 0)
      | (isLoading ? Self.loadingFlag : 0)
  }

  package var isLoading: Bool { packed & Self.loadingFlag != 0 }
  package var averageColor: UInt32? { packed & Self.colorFlag == 0 ? nil : packed & 0xFF_FFFF }
}
