import CExiv
import GLibBridge

/// The EXIF, IPTC and XMP of some bytes, read by Exiv2. Tags go by its names, such as `Xmp.dc.title`.
/// Changes stay in memory.
package final class TagStore {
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

  /// No tags, to add to. Exiv2 needs a file for them, and is given the shortest JPEG.
  package convenience init() throws {
    try self.init(MappedFile(copying: [0xFF, 0xD8, 0xFF, 0xD9]))
  }

  deinit {
    g_object_unref(metadata)
  }

  /// False too if the XMP is not well-formed, of which Exiv2 only warns.
  package var hasXMP: Bool { gexiv2_metadata_has_xmp(metadata) != 0 }

  package var hasAny: Bool {
    hasXMP || gexiv2_metadata_has_exif(metadata) != 0 || gexiv2_metadata_has_iptc(metadata) != 0
  }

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

  package func set(_ tag: String, to text: String) throws {
    try set(tag, to: [text])
  }

  /// Replaces a tag's values. Only a list takes several, and none removes the tag.
  package func set(_ tag: String, to texts: [String]) throws {
    do {
      _ = try GLibError.check { gexiv2_metadata_try_clear_tag(metadata, tag, $0) }
      for text in texts {
        _ = try GLibError.check { gexiv2_metadata_try_set_tag_string(metadata, tag, text, $0) }
      }
    } catch {
      throw CodecError.failed(message: "\(error)")
    }
  }

  /// The EXIF as a TIFF structure. Nil if there is none.
  package func exif() throws -> [UInt8]? {
    guard
      let bytes = try GLibError.check({
        gexiv2_metadata_get_exif_data(metadata, GEXIV2_BYTE_ORDER_LITTLE, $0)
      })
    else { return nil }
    defer { g_bytes_unref(bytes) }
    return Array(
      UnsafeRawBufferPointer(
        start: g_bytes_get_data(bytes, nil), count: Int(g_bytes_get_size(bytes))))
  }

  /// The XMP as a packet.
  package func xmp() throws -> String {
    let packet = gexiv2_metadata_try_generate_xmp_packet(
      metadata, GEXIV2_USE_COMPACT_FORMAT, 1, nil)
    guard let text = Self.text(taking: packet) else { throw CodecError.failed(message: nil) }
    return text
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
