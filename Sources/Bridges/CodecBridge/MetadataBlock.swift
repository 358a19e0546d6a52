/// Bytes that Exiv2 can read.
package enum MetadataBlock {
  /// A whole file, in a format that Exiv2 knows.
  case file(MappedFile)
  /// EXIF's TIFF structure, perhaps after a few bytes of its container's.
  case exif([UInt8])
  /// Bytes with an XMP packet somewhere in them.
  case xmp(MappedFile)

  package var isXMP: Bool { if case .xmp = self { true } else { false } }
}
