/// All that is needed to lay a picture out and paint its place. A gallery opens from these alone.
package struct Tile: Equatable, Sendable {
  /// The shape of a picture that has not arrived.
  package static let loadingAspectRatio: Float = 4 / 3

  package let id: PictureID
  package let aspectRatio: Float
  package let isLoading: Bool
  package let averageColor: UInt32?

  package init(id: PictureID, aspectRatio: Float, isLoading: Bool, averageColor: UInt32?) {
    self.id = id
    self.aspectRatio = aspectRatio
    self.isLoading = isLoading
    self.averageColor = averageColor
  }
}
