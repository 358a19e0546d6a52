import CodecBridge
import DecoderProtocol
import GalleryModel

/// A file in a format that Salon reads, within the pixel limit. It is given only to the handler of
/// that format, so that no other codec sees its bytes.
struct PictureFile {
  let format: PictureFormat
  let handler: any PictureHandler

  init(_ contents: MappedFile, handlers: [any PictureHandler.Type]) throws {
    let signature = FileSignature(head: contents.copy(at: 0, count: FileSignature.headLength))
    let claims = handlers.lazy.compactMap { type in
      signature.format.flatMap { type.format(of: contents, signedAs: $0) }.map { (type, $0) }
    }
    guard let (type, format) = claims.first(where: { _ in true }) else {
      throw signature.refusal ?? .notAPicture
    }
    let container = Container(format: format, file: contents)
    try container.claimedSize.map(Header.check)
    guard container.isComplete else { throw DecodeError.damaged(format, detail: nil) }
    self.format = format
    handler = try DecodeError.blaming(format) { try type.init(contents, format: format) }
  }

  private init(format: PictureFormat, handler: any PictureHandler) {
    self.format = format
    self.handler = handler
  }

  var header: Header { handler.header }

  /// How long each frame shows, in milliseconds. As in browsers, a delay of 10 or less means 100.
  var frameDelays: [Int] { header.delays.map { $0 > 10 ? $0 : 100 } }

  /// A page that the file lacks gives the first.
  func page(_ index: Int) throws -> PictureFile {
    guard index > 0, index < header.pageCount else { return self }
    return PictureFile(format: format, handler: try handler.page(index))
  }

  /// Decodes to the last pixel, into upright 8-bit sRGB. A preview that stands in for the picture
  /// is never enlarged.
  func decode(scale: Double) throws -> Image {
    let wanted = header.size.scaled(by: scale)
    let frame = try handler.firstFrame(scale: scale)
    let stored = frame.orientation.turning(frame.image.size)
    let isSmaller = !header.isScalable && stored.area < wanted.area
    return try finish(frame, size: isSmaller ? stored : wanted)
  }

  /// Nil unless the handler has a quick way to a size near `scale`.
  func decodeWithoutResampling(near scale: Double) throws -> Image? {
    try handler.roughFrame(near: scale).map {
      try finish($0, size: $0.orientation.turning($0.image.size))
    }
  }

  func forEachFrame(scale: Double, _ body: (Image) throws -> Void) throws {
    try handler.forEachFrame { try body(finish($0, size: header.size.scaled(by: scale))) }
  }

  private func finish(_ frame: Frame, size: PixelSize) throws -> Image {
    try frame.image.normalized(hasTags: header.tags != nil)
      .resized(to: frame.orientation.turning(size)).rendered()
      .convertedToSRGB(tags: header.tags).rendered()
      .turned(by: frame.orientation)
  }
}
