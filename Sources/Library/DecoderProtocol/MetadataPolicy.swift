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

/// Bytes that take the place of as many others: a few that are given, and then one that is repeated.
package struct Patch: Codable, Sendable {
  package let offset: Int
  package let count: Int
  private let head: [UInt8]
  private let filler: UInt8

  package init(_ range: Range<Int>, head: [UInt8] = [], filler: UInt8) {
    offset = range.lowerBound
    count = range.count
    self.head = head
    self.filler = filler
  }

  package var bytes: [UInt8] {
    Array(head.prefix(count)) + repeatElement(filler, count: max(count - head.count, 0))
  }

  package func liesWithin(length: Int) -> Bool {
    offset >= 0 && (0...Limits.fileBytes).contains(count) && offset <= length - count
  }
}
