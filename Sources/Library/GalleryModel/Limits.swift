/// What Salon refuses to take in. Each is far above real use.
package enum Limits {
  package static let fileBytes: Int = 1 << 30
  package static let videoBytes: Int = 16 << 30
  /// An XMP file or a Takeout caption that lies beside a picture.
  package static let sidecarBytes: Int = 16 << 20
  /// The memory of one decoder: enough for a progressive JPEG at the pixel limit.
  package static let decoderBytes: Int = 4 << 30
  package static let pixels: Int = 500_000_000
  package static let itemsInDrop: Int = 100_000
  /// How many levels of galleries there can be.
  package static let galleryDepth: Int = 32
  package static let termsInQuery: Int = 100
  package static let picturesOnBoard: Int = 10_000
  /// HTML, a list of URLs or plain text, in a drop or a paste.
  package static let textBytes: Int = 32 << 20
  /// A picture that is carried in the drop or the paste itself, and so held in memory.
  package static let carriedBytes: Int = 128 << 20
  /// How much of a web page is searched for the picture that it names.
  package static let pageBytes: Int = 4 << 20

  /// A document or a ZIP file may expand to this many times its size, and a little more.
  package static let archiveExpansion: Int = 20

  /// The most bytes that may come out of an archive of this size.
  package static func expandedBytes(ofArchive bytes: Int) -> Int {
    bytes * archiveExpansion + 256 << 20
  }
}
