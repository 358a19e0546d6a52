import GalleryModel

/// What a file that leaves Salon says about its picture.
package struct MetadataPolicy: Codable, Equatable, Sendable {
  package static let nothing: MetadataPolicy = MetadataPolicy(keepsOwn: false, keepsLocation: false)
  /// It asks for no change to an original.
  package static let unchanged: MetadataPolicy = MetadataPolicy(keepsOwn: true, keepsLocation: true)

  /// Whether the original's metadata stays. A new file gets only what it says of the camera and the author.
  package let keepsOwn: Bool
  /// Whether the GPS position stays with it.
  package let keepsLocation: Bool
  /// The title, description, keywords, rating, creator and copyright to write as XMP.
  package var labels: Metadata?

  package init(keepsOwn: Bool, keepsLocation: Bool, labels: Metadata? = nil) {
    self.keepsOwn = keepsOwn
    self.keepsLocation = keepsOwn && keepsLocation
    self.labels = labels
  }
}

/// How an original's metadata is brought in line with a policy, with no change to its pixels.
package enum Rewrite: Codable, Sendable {
  /// These are written over a copy of the original. None means that it is right as it is.
  case patches([Patch])
  /// The answer's bytes are the whole new file.
  case wholeFile
  /// Only encoding the picture anew can remove what must go.
  case impossible
}

/// Bytes that take the place of as many others.
package struct Patch: Codable, Sendable {
  package let offset: Int
  package let bytes: [UInt8]

  package init(at offset: Int, _ bytes: [UInt8]) {
    self.offset = offset
    self.bytes = bytes
  }
}
