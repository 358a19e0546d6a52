import CodecBridge
import DecoderProtocol
import GalleryModel
import PixelGeometry

/// A file in a format that Salon reads, within the pixel limit. It is given only to the handler of
/// that format, so that no other codec sees its bytes.
struct PictureFile {
  let contents: MappedFile
  let format: PictureFormat
  private(set) var handler: any PictureHandler
  var adjustments: Adjustments = .unchanged
  /// The size that the crop is measured in, if that may not be the header's.
  var knownSize: PixelSize?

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
    self.contents = contents
    self.format = format
    handler = try DecodeError.blaming(format) { try type.init(contents, format: format) }
  }

  var header: Header { handler.header }
  /// As it is adjusted.
  var size: PixelSize { adjustments.orientation.turning(area.size) }

  private var area: PixelArea {
    let known = knownSize ?? header.size
    return adjustments.area(of: known).scaled(from: known, to: header.size)
  }

  /// How long each frame shows, in milliseconds. As in browsers, a delay of 10 or less means 100.
  var frameDelays: [Int] { header.delays.map { $0 > 10 ? $0 : 100 } }

  /// A page that the file lacks gives the first.
  func page(_ index: Int) throws -> PictureFile {
    guard index > 0, index < header.pageCount else { return self }
    var page = self
    page.handler = try handler.page(index)
    page.knownSize = nil
    return page
  }

  func tags() throws -> Tags { Tags(try handler.metadataBlocks()) }

  /// A copy in memory. The patches must lie within the file.
  func patched(with patches: [Patch]) throws -> PictureFile {
    var bytes = contents.copy(at: 0, count: contents.count)
    for patch in patches {
      bytes.replaceSubrange(patch.offset..<patch.offset + patch.count, with: patch.bytes)
    }
    return try PictureFile(MappedFile(copying: bytes), handlers: [type(of: handler)])
  }

  /// Decodes into adjusted 8-bit sRGB, and without a crop to the last pixel. A preview that stands in
  /// for the picture is never enlarged.
  func decode(scale: Double) throws -> Image {
    if adjustments.crop != nil, let part = try handler.part(area, scale: scale) {
      return try finish(part, size: size(of: part, showing: area.size, at: scale))
    }
    let whole = try handler.firstFrame(scale: scale)
    guard adjustments.crop != nil, hasMeasuredTones(whole.image) else {
      let frame = try cropped(whole)
      return try finish(frame, size: size(of: frame, showing: area.size, at: scale))
    }
    let image = try finish(whole, size: size(of: whole, showing: header.size, at: scale))
    let turned = adjustments.orientation.turning(area, in: header.size)
    return try image.cropped(
      to: turned.scaled(from: adjustments.orientation.turning(header.size), to: image.size))
  }

  /// Nil unless the handler has a quick way to a size near `scale`.
  func decodeWithoutResampling(near scale: Double) throws -> Image? {
    guard adjustments.crop == nil else { return nil }
    return try handler.roughFrame(near: scale).map { try finish($0, size: $0.uprightSize) }
  }

  /// The embedded preview in sRGB, without any padding and at most `side` pixels long.
  func embeddedPreview(atMost side: Int) throws -> Image? {
    guard let frame = try handler.embeddedPreview() else { return nil }
    let (padded, full) = (frame.image.size, frame.orientation.inverse.turning(header.size))
    let shown = full.scaled(
      by: min(
        Double(padded.width) / Double(full.width), Double(padded.height) / Double(full.height)))
    let area = PixelArea(
      x: (padded.width - shown.width) / 2, y: (padded.height - shown.height) / 2,
      width: shown.width, height: shown.height)
    let cut = Frame(try frame.image.cropped(to: area), orientation: frame.orientation)
    return try finish(
      cut,
      size: cut.uprightSize.scaled(
        by: min(Double(side) / Double(max(shown.width, shown.height)), 1)))
  }

  func forEachFrame(scale: Double, _ body: (Image) throws -> Void) throws {
    try handler.forEachFrame { try body(finish(cropped($0), size: area.size.scaled(by: scale))) }
  }

  /// The tones of HDR and of plain numbers are measured on the whole picture, or a part would look different.
  private func hasMeasuredTones(_ image: Image) -> Bool {
    (header.tags ?? ColorTags(hdrProfile: image.profile))?.isHDR ?? !["uchar", "ushort"].contains(
      image.bandFormat)
  }

  private func size(of frame: Frame, showing full: PixelSize, at scale: Double) -> PixelSize {
    let wanted = full.scaled(by: scale)
    return !header.isScalable && frame.uprightSize.area < wanted.area ? frame.uprightSize : wanted
  }

  private func cropped(_ frame: Frame) throws -> Frame {
    let upright = area.scaled(from: header.size, to: frame.uprightSize)
    let stored = frame.orientation.inverse.turning(upright, in: frame.uprightSize)
    return Frame(try frame.image.cropped(to: stored), orientation: frame.orientation)
  }

  /// `size` is upright.
  private func finish(_ frame: Frame, size: PixelSize) throws -> Image {
    try frame.image.normalized(hasTags: header.tags != nil)
      .resized(to: frame.orientation.turning(size)).rendered()
      .convertedToSRGB(tags: header.tags).rendered()
      .turned(by: frame.orientation.followed(by: adjustments.orientation))
  }
}
