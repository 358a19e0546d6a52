import CExiv
import GLibBridge

/// The EXIF, IPTC and XMP of some bytes, read by Exiv2. Tags go by its names, such as `Xmp.dc.title`.
package final class TagReader {
  private static let isStarted: Bool = {
    gexiv2_log_set_level(GEXIV2_LOG_LEVEL_MUTE)
    return gexiv2_initialize() != 0
  }()

  /// Exiv2 reads a preview out of these when it is asked for one.
  private let file: MappedFile
  private let metadata: UnsafeMutablePointer<GExiv2Metadata>

  /// `file` must be in a format that Exiv2 knows.
  package init(_ file: MappedFile) throws {
    guard Self.isStarted else { throw CodecError.failed(message: nil) }
    self.file = file
    metadata = gexiv2_metadata_new()
    let start = file.bytes.bindMemory(to: UInt8.self).baseAddress
    _ = try GLibError.check { gexiv2_metadata_open_buf(metadata, start, file.count, $0) }
  }

  deinit {
    g_object_unref(metadata)
  }

  /// False too if the XMP is not well-formed, of which Exiv2 only warns.
  package var hasXMP: Bool { gexiv2_metadata_has_xmp(metadata) != 0 }

  /// The value as it is stored: a fraction as `1/250`, and several numbers with spaces between them.
  package func text(_ tag: String) -> String? {
    Self.text(taking: gexiv2_metadata_try_get_tag_string(metadata, tag, nil))
  }

  /// The value in words, such as the name of a lens for a maker's number.
  package func interpreted(_ tag: String) -> String? {
    Self.text(taking: gexiv2_metadata_try_get_tag_interpreted_string(metadata, tag, nil))
  }

  /// The items of a list.
  package func texts(_ tag: String) -> [String] {
    Self.texts(taking: gexiv2_metadata_try_get_tag_multiple(metadata, tag, nil))
  }

  /// The largest of the previews in a RAW file, as a JPEG or a TIFF file.
  package func largestPreview() throws -> [UInt8]? {
    var largest: UnsafeMutablePointer<GExiv2PreviewProperties>?
    var next = gexiv2_metadata_get_preview_properties(metadata)
    // Exiv2 lists them from small to large.
    while let properties = next?.pointee {
      largest = properties
      next = next?.successor()
    }
    guard let largest else { return nil }
    let preview = try GLibError.require {
      gexiv2_metadata_try_get_preview_image(metadata, largest, $0)
    }
    defer { g_object_unref(preview) }
    var length: guint32 = 0
    let start = gexiv2_preview_image_get_data(preview, &length)
    return Array(UnsafeBufferPointer(start: start, count: Int(length)))
  }

  private static func texts(taking list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?)
    -> [String]
  {
    guard let list else { return [] }
    defer { g_free(list) }
    return (0..<Int(g_strv_length(list))).compactMap { text(taking: list[$0]) }
  }

  /// The Metadata Working Group's rule for EXIF and IPTC: UTF-8 if it is valid, and else Windows' Latin-1.
  private static func text(taking pointer: UnsafeMutablePointer<CChar>?) -> String? {
    guard let pointer else { return nil }
    defer { g_free(pointer) }
    return String(cString: pointer, ifNotUTF8: "WINDOWS-1252")
  }
}
