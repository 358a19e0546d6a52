import CodecBridge
import DecoderProtocol
import FoundationEssentials
import GalleryModel
import Likeness
import PixelGeometry

/// The answer to one request.
struct Rendition {
  /// A thumbnail's longer side is at most this many times the requested size.
  private static let longestThumbnail: Double = 5
  private static let longestPreview: Int = 512
  private static let jpegQuality: Int = 90
  private static let onePixel: PixelSize = PixelSize(width: 1, height: 1)

  private(set) var report: DecodeReport = DecodeReport()
  private(set) var bytes: [UInt8] = []

  private let lettering: (any LetteringReader)?

  init(
    of contents: MappedFile, for order: DecodeOrder, handlers: [any PictureHandler.Type],
    lettering: (any LetteringReader)?
  ) throws {
    self.lettering = lettering
    if case .sidecar = order.request {
      report.metadata = try Metadata(sidecar: contents).tidied
    } else {
      var file = try PictureFile(contents, handlers: handlers)
      file.adjustments = order.adjustments
      file.knownSize = order.knownSize
      try DecodeError.blaming(file.format) { try render(file, for: order.request) }
    }
  }

  private mutating func render(_ file: PictureFile, for request: DecodeRequest) throws {
    switch request {
    case .thumbnail(let size, let hasAlpha):
      try makeThumbnail(of: file, size: size, hasAlpha: hasAlpha, mayBeRough: false)
    case .roughThumbnail(let size, let hasAlpha):
      try makeThumbnail(of: file, size: size, hasAlpha: hasAlpha, mayBeRough: true)
    case .examine(let size):
      try makeThumbnail(of: file, size: size, hasAlpha: nil, mayBeRough: true)
      try readMetadata(of: file)
    case .embeddedPreview:
      report.facts = try PictureFacts(of: file, preview: nil)
      bytes =
        try file.embeddedPreview(atMost: Self.longestPreview)?.jpeg(quality: Self.jpegQuality) ?? []
    case .header, .sidecar:
      report.facts = try PictureFacts(of: file, preview: nil)
      try readMetadata(of: file)
    case .frames(.all, let width, let height, let pixels) where file.header.delays.count > 1:
      let scale = Self.scale(
        of: file, width: width, height: height, pixels: pixels / file.header.delays.count)
      try makeAnimation(of: file, scale: scale)
    case .frames(let choice, let width, let height, let pixels):
      var page = file
      if case .page(let index) = choice { page = try file.page(index) }
      let image = try page.decode(
        scale: Self.scale(of: page, width: width, height: height, pixels: pixels))
      report.facts = try PictureFacts(of: page, preview: image.resized(to: Self.onePixel))
      report.layout = FrameLayout(
        width: image.width, height: image.height, delays: [page.frameDelays[0]])
      bytes = try image.rgbaPixels()
    case .png:
      let image = try file.decode(scale: 1)
      report.facts = try PictureFacts(of: file, preview: image.resized(to: Self.onePixel))
      bytes = try image.png()
    case .encoded(let encodings, let policy):
      report.facts = try PictureFacts(of: file, preview: nil)
      try makeFiles(of: file, encodings: encodings, policy: policy)
    case .rewritten(let policy):
      report.facts = try PictureFacts(of: file, preview: nil)
      let rewriter = try OriginalRewriter(file, policy: policy)
      report.rewrite = rewriter.rewrite
      report.sidecar = rewriter.sidecar
      bytes = rewriter.bytes
    case .miniature:
      let miniature = try Miniature(of: file)
      report.look = miniature.look
      bytes = miniature.rgb
    case .alignment(let rgb, let aspectRatio):
      let own = try Miniature(of: file)
      report.verdict = Alignment.verdict(
        on: GreyPicture(rgb: Array(rgb), aspectRatio: aspectRatio),
        and: GreyPicture(rgb: own.rgb, aspectRatio: own.look.aspectRatio))
    case .lettering:
      bytes = Array((try lettering?.text(in: file) ?? "").utf8)
    }
    report.rawExtension = file.header.rawExtension
  }

  private mutating func makeThumbnail(
    of file: PictureFile, size: Int, hasAlpha: Bool?, mayBeRough: Bool
  ) throws {
    let scale = Self.thumbnailScale(of: file, size: size)
    let rough = mayBeRough ? try file.decodeWithoutResampling(near: scale) : nil
    let image = try rough ?? file.decode(scale: scale)
    let facts = try PictureFacts(of: file, preview: image)
    report.facts = facts
    if hasAlpha ?? facts.hasAlpha {
      bytes = try image.png(compression: 2)
    } else {
      // A tiny picture is shown enlarged, and so would be its losses.
      let quality = image.size.area <= 128 * 128 ? 100 : Self.jpegQuality
      bytes = try image.jpeg(quality: quality, background: facts.backdropColor ?? 0xFFFFFF)
    }
  }

  private mutating func makeAnimation(of file: PictureFile, scale: Double) throws {
    let size = file.size.scaled(by: scale)
    bytes.reserveCapacity(4 * size.width * size.height * file.header.delays.count)
    try file.forEachFrame(scale: scale) { bytes += try $0.rgbaPixels() }
    report.facts = try PictureFacts(of: file, preview: nil)
    report.layout = FrameLayout(width: size.width, height: size.height, delays: file.frameDelays)
  }

  private mutating func makeFiles(
    of file: PictureFile, encodings: [Encoding], policy: MetadataPolicy
  ) throws {
    var encoder = FileEncoder(file)
    let carried = policy == .nothing ? nil : try NewMetadata(for: file.tags(), policy: policy)
    report.sidecar = carried?.sidecar
    for encoding in encodings {
      var (encoded, size) = try encoder.encode(encoding)
      if let carried {
        let segments = Segments(MappedFile(copying: encoded), format: encoding.format, size: size)
        encoded = segments?.rewritten(exif: carried.exif, xmp: carried.xmp) ?? encoded
        if segments == nil { report.sidecar = try policy.labels.map(XMPPacket.sidecar) }
      }
      report.files.append(FileExtent(size: size, byteCount: encoded.count))
      bytes += encoded
    }
  }

  private mutating func readMetadata(of file: PictureFile) throws {
    do {
      report.metadata = try file.handler.metadata().tidied
    } catch is CodecError {
      // Broken metadata is no damage to the picture.
    }
  }

  /// The scale that gives the shorter side `size`. Only a drawing is ever enlarged.
  private static func thumbnailScale(of file: PictureFile, size: Int) -> Double {
    let full = file.size
    let shorter = Double(min(full.width, full.height))
    let longer = Double(max(full.width, full.height))
    let scale = Double(size) / max(shorter, longer / longestThumbnail)
    return file.header.isScalable ? scale : min(scale, 1)
  }

  /// The largest scale at which a frame keeps within all three bounds. Only a drawing is ever enlarged.
  private static func scale(of file: PictureFile, width: Int, height: Int, pixels: Int) -> Double {
    let full = file.size
    let scale = min(
      Double(width) / Double(full.width), Double(height) / Double(full.height),
      (Double(pixels) / full.area).squareRoot())
    return file.header.isScalable ? scale : min(scale, 1)
  }
}
