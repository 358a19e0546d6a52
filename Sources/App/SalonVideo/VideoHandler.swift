import CodecBridge
import DecoderProtocol
import Decoding
import GalleryModel
import VideoBridge

/// A video, by its poster: the first frame, or a later one if it fades in from black.
final class VideoHandler: PictureHandler {
  static let formats: [PictureFormat] = [.mp4, .mov, .webm, .mkv]

  /// The times of the frames that may become the poster, in milliseconds.
  private static let posterTimes: [Int] = [0, 500, 1500, 3000]
  /// A frame whose mean is below this share of white counts as black.
  private static let darkest: Float = 0.03

  private(set) var header: Header
  private let video: VideoFile

  init(_ file: MappedFile, format: PictureFormat) throws {
    do {
      video = try VideoFile(file, demuxer: format == .mp4 || format == .mov ? "mov" : "matroska")
    } catch is VideoFile.NoVideoTrack {
      throw DecodeError.noVideoTrack
    }
    header = try Header(size: video.orientation.turning(video.size), tags: video.tags)
    header.milliseconds = video.milliseconds
    header.quarterTurns = video.orientation.quarterTurns
  }

  func firstFrame(scale: Double) throws -> Frame {
    var poster: Image?
    for time in Self.posterTimes where try poster.map(Self.isBlack) ?? true {
      guard let frame = try video.frame(fromMilliseconds: time) else { break }
      poster = frame
    }
    guard let poster else { throw CodecError.failed(message: nil) }
    return Frame(poster, orientation: video.orientation)
  }

  /// XMP goes before the container's own entries.
  func metadata() throws -> Metadata {
    func entry(_ key: String) -> String? {
      video.entry("com.apple.quicktime." + key) ?? video.entry(key)
    }
    var own = Metadata()
    own.title = entry("title")
    own.description = entry("description") ?? entry("comment")
    own.keywords = entry("keywords")?.split(separator: ",").map(String.init)
    // A camera without a clock writes the start of 1904 or of 1970.
    own.taken = (entry("creationdate") ?? entry("creation_time")?.replacing(".000000", with: ""))
      .flatMap { $0 > "1970-01-02" ? $0 : nil }
    own.setCamera(
      make: entry("make") ?? video.entry("com.android.manufacturer"),
      model: entry("model") ?? video.entry("com.android.model"))
    own.creator = entry("artist") ?? entry("author")
    own.copyright = entry("copyright")
    return Metadata(blocks: metadataBlocks()).laid(over: own.withoutBoilerplate)
  }

  func metadataBlocks() -> [MetadataBlock] {
    video.entry("xmp").map { [.xmp(MappedFile(copying: Array($0.utf8)))] } ?? []
  }

  private static func isBlack(_ frame: Image) throws -> Bool {
    let samples = try frame.coarseSamples()
    let white: Float = frame.bandFormat == "uchar" ? 255 : 65535
    return samples.reduce(0, +) / Float(samples.count) < darkest * white
  }
}
