import CodecBridge
import GalleryModel
import PixelGeometry

/// A JPEG, PNG or WebP file as a run of parts, so that its metadata can be changed while its pixels are
/// only copied.
struct Segments {
  enum Kind {
    /// What the picture's looks depend on, its colour profile included.
    case picture
    case exif, xmp, otherMetadata
    /// Whatever follows the picture's end, such as a phone's short video.
    case trailer
  }

  struct Segment {
    let kind: Kind
    let range: Range<Int>
  }

  private let file: MappedFile
  private let container: any SegmentedFormat
  private let segments: [Segment]

  /// Nil for any other format, and for a file whose structure is not the usual one.
  init?(_ file: MappedFile, format: PictureFormat, size: PixelSize) {
    switch format {
    case .jpeg: container = JPEGSegments()
    case .png: container = PNGSegments()
    case .webp: container = WebPSegments(size: size)
    default: return nil
    }
    guard let found = container.segments(of: file), let end = found.last?.range.upperBound,
      end <= file.count
    else { return nil }
    self.file = file
    segments = found + (end < file.count ? [Segment(kind: .trailer, range: end..<file.count)] : [])
  }

  init?(_ picture: PictureFile) {
    self.init(picture.contents, format: picture.format, size: picture.header.size)
  }

  var hasEXIF: Bool { segments.contains { $0.kind == .exif } }

  var hasTrailer: Bool { segments.last?.kind == .trailer }

  /// Whether it has comments, IPTC or the like, which `Tags` may not show.
  var hasOtherMetadata: Bool { segments.contains { $0.kind == .otherMetadata } }

  /// False if an index of the trailer's pictures may lie in front of the XMP. Its offsets would no longer be right.
  var canChangeXMP: Bool {
    !hasTrailer || !segments.drop { $0.kind != .otherMetadata }.contains { $0.kind == .xmp }
  }

  /// Whether it is a baseline or progressive JPEG, which every browser and PDF viewer reads.
  var isCommonJPEG: Bool {
    segments.contains { (0xFFC0...0xFFC2).contains(file.bigEndian($0.range.lowerBound, 2)) }
  }

  /// The XMP that the file has, to add to.
  var xmp: MetadataBlock? {
    segments.first { $0.kind == .xmp }.map { .xmp(MappedFile(copying: bytes(of: $0))) }
  }

  /// The file with this EXIF and XMP in place of its own.
  func rewritten(keepingMetadata: Bool = true, exif: [UInt8]? = nil, xmp: String? = nil) -> [UInt8]
  {
    let kept = segments.filter { segment in
      switch segment.kind {
      case .picture: true
      case .exif: keepingMetadata && exif == nil
      case .xmp: keepingMetadata && xmp == nil
      case .otherMetadata, .trailer: keepingMetadata
      }
    }
    var parts = kept.map {
      $0.kind == .picture || $0.kind == .trailer ? bytes(of: $0) : container.resealed(bytes(of: $0))
    }
    let added = [
      exif.map(container.segment(exif:)), xmp.map { container.segment(xmp: Array($0.utf8)) },
    ]
    let trailer = kept.last?.kind == .trailer ? parts.removeLast() : []
    return container.joining(parts, adding: added.compactMap { $0 }) + trailer
  }

  private func bytes(of segment: Segment) -> [UInt8] {
    file.copy(at: segment.range.lowerBound, count: segment.range.count)
  }
}

/// How one format frames its parts.
protocol SegmentedFormat {
  /// They cover the file from its start to the picture's end. Nil if that is not found.
  func segments(of file: MappedFile) -> [Segments.Segment]?
  /// `exif` is a TIFF structure.
  func segment(exif: [UInt8]) -> [UInt8]
  func segment(xmp: [UInt8]) -> [UInt8]
  /// A segment whose content may have been patched, with a checksum that is right.
  func resealed(_ segment: [UInt8]) -> [UInt8]
  /// The whole file, with new metadata where the format wants it.
  func joining(_ parts: [[UInt8]], adding metadata: [[UInt8]]) -> [UInt8]
}

extension SegmentedFormat {
  func resealed(_ segment: [UInt8]) -> [UInt8] { segment }
}
