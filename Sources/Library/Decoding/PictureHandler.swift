import CodecBridge
import GalleryModel
import PixelGeometry

/// Reads one kind of file. A handler gives pixels as they are stored, and `PictureFile` scales,
/// converts and turns them. A new one is listed in `DecoderServer.pictureHandlers`.
package protocol PictureHandler: AnyObject {
  static var formats: [PictureFormat] { get }

  /// Nil unless this handler is the one for a file whose signature says `format`.
  static func format(of file: MappedFile, signedAs format: PictureFormat) -> PictureFormat?

  /// Reads the header, and no pixels.
  init(_ file: MappedFile, format: PictureFormat) throws

  var header: Header { get }

  /// The picture that stands for the file, decoded to its last pixel. It is wanted at `scale` times
  /// the header's size, and may be larger.
  func firstFrame(scale: Double) throws -> Frame

  /// The first frame at 92% to twice `scale`, if that is quicker than at exactly that scale.
  func roughFrame(near scale: Double) throws -> Frame?

  /// Like `firstFrame`, for an area of the upright picture, if that is cheaper than cutting it out.
  func part(_ area: PixelArea, scale: Double) throws -> Frame?

  /// The small picture that a camera has put in the file. It may be padded to another shape.
  func embeddedPreview() throws -> Frame?

  /// Every frame of an animation, in order.
  func forEachFrame(_ body: (Frame) throws -> Void) throws

  /// A later page, counted from 0.
  func page(_ index: Int) throws -> any PictureHandler

  /// Where its EXIF, IPTC and XMP are.
  func metadataBlocks() throws -> [MetadataBlock]

  func metadata() throws -> Metadata
}

extension PictureHandler {
  package static func format(of file: MappedFile, signedAs format: PictureFormat) -> PictureFormat?
  {
    formats.contains(format) ? format : nil
  }

  package func metadata() throws -> Metadata { Metadata(blocks: try metadataBlocks()) }

  package func part(_ area: PixelArea, scale: Double) throws -> Frame? { nil }

  package func roughFrame(near scale: Double) throws -> Frame? { nil }

  package func embeddedPreview() throws -> Frame? { nil }

  package func forEachFrame(_ body: (Frame) throws -> Void) throws {
    try body(firstFrame(scale: 1))
  }

  package func page(_ index: Int) throws -> any PictureHandler { self }
}

/// Pixels as a file stores them.
package struct Frame {
  let image: Image
  let orientation: Orientation

  var uprightSize: PixelSize { orientation.turning(image.size) }

  package init(_ image: Image, orientation: Orientation = .upright) {
    self.image = image
    self.orientation = orientation
  }
}
