/// What Salon refuses to take in. Each is far above real use.
package enum Limits {
  package static let fileBytes: Int = 1 << 30
  package static let pixels: Int = 500_000_000
  package static let itemsInDrop: Int = 100_000
  /// How many levels of galleries there can be.
  package static let galleryDepth: Int = 32
  package static let termsInQuery: Int = 100
  /// HTML, a list of URLs or plain text, in a drop or a paste.
  package static let textBytes: Int = 32 << 20
  /// A picture that is carried in the drop or the paste itself, and so held in memory.
  package static let carriedBytes: Int = 128 << 20
  /// How much of a web page is searched for the picture that it names.
  package static let pageBytes: Int = 4 << 20
}
