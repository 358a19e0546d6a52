/// A stored file, kept byte for byte and shared by every picture with the same hash.
package struct Original: Equatable, Sendable {
  package let sha256: String
  package let byteCount: Int
  package let facts: PictureFacts
  /// The stored file's extension, without the dot.
  package let fileExtension: String

  package init(sha256: String, byteCount: Int, facts: PictureFacts, fileExtension: String? = nil) {
    self.fileExtension = fileExtension ?? facts.format.fileExtension
    self.sha256 = sha256
    self.byteCount = byteCount
    self.facts = facts
  }
}

/// What decoding a file tells about it.
package struct PictureFacts: Codable, Equatable, Sendable {
  package let format: PictureFormat
  /// Upright: after any rotation that the file asks for.
  package let width: Int
  package let height: Int
  package let frameCount: Int
  /// Whether any of it is see-through.
  package let hasAlpha: Bool
  /// The picture's average colour, as `0xRRGGBB`.
  package let averageColor: UInt32
  /// The camera's local time, as `2024-05-17T09:30:00`.
  package let takenAt: String?

  package init(
    format: PictureFormat, width: Int, height: Int, frameCount: Int, hasAlpha: Bool,
    averageColor: UInt32, takenAt: String?
  ) {
    self.format = format
    self.width = width
    self.height = height
    self.frameCount = frameCount
    self.hasAlpha = hasAlpha
    self.averageColor = averageColor
    self.takenAt = takenAt
  }

  package var aspectRatio: Float { Float(width) / Float(height) }

  package var kind: PictureKind { PictureKind(frameCount: frameCount) }

  /// What a see-through picture is shown on: dark behind pale art, and light behind the rest.
  package var backdropColor: UInt32? {
    guard hasAlpha else { return nil }
    let red = averageColor >> 16
    let green = averageColor >> 8 & 0xFF
    let blue = averageColor & 0xFF
    return (2 * red + 7 * green + blue) / 10 > 215 ? 0x5E5C64 : 0xF1F0EE
  }

  /// What lies under the picture's pixels, and stands in for them until they are there.
  package var underlayColor: UInt32 { backdropColor ?? averageColor }
}
