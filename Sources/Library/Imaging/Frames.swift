/// The pixels of a picture's frames, which all have one size.
package struct Frames: Sendable {
  package let width: Int
  package let height: Int
  /// In milliseconds, one for each frame.
  package let delays: [Int]
  /// Rows with straight alpha, one frame after another.
  package let rgba: [UInt8]
}
