/// The size and timing of the frames in the answer to a `frames` request.
package struct FrameLayout: Codable, Equatable, Sendable {
  package let width: Int
  package let height: Int
  /// How long each frame shows, in milliseconds.
  package let delays: [Int]

  package init(width: Int, height: Int, delays: [Int]) {
    self.width = width
    self.height = height
    self.delays = delays
  }
}
