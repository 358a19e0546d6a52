import CodecBridge
import DecoderProtocol
import FoundationEssentials
import GalleryModel
import PixelGeometry
import Posix

@testable import Decoding
@testable import Exchange
@testable import Importing

/// The parsers that Salon wrote itself, each with what must hold for any input. `make fuzz` feeds
/// them from libFuzzer, and `ParserTests` from seeded damage.
package enum Parser: String, CaseIterable, Sendable {
  case signatures, containers, lists, srcset, queries, manifests

  package struct Violation: Error {
    let property: String
  }

  /// Pictures are unpacked only up to this size, which keeps each run short.
  private static let mostPixels: Double = 20_000

  /// Sound inputs to start from.
  package func seeds() throws -> [[UInt8]] {
    let fixtures = FilePath(#filePath).parent.parent.parent.appending("ImagingTests/Fixtures")
    let texts: [String] =
      switch self {
      case .signatures: ["<?xml version='1.0'?><!-- a --><svg/>", "<!DOCTYPE html><p>"]
      case .containers: []
      case .lists:
        [
          "#Geeqie collection\n#i A\n\"/a b.png\"\n- http://a.example/a.png, http://a.example/b.png\n",
          "[![A](http://a.example/a_(1).png \"t\")](http://a.example)\nhttp://a.example/b.png?c=0,1,B b\n1\tC\t/c.png",
          "File,Title,Note,Source\r\n\"a.png\",\"'=A \"\"\",\"x\ny\",http://a.example/a\r\n",
          "[InternetShortcut]\nURL=http://u:p@a.example/thumb/a/ab/X.png/9px-X.png?imgurl=http%3A//i.pinimg.com/236x/a.jpg",
          "<catalog><order type='file::name' inverse='1'/><files><file uri='file:///a%20b'/></files></catalog>",
          "// a\n{\"images\":[{\"url\":\"data:image/png;base64,AAAA\",\"aspectRatio\":\"1.5\"}]}",
        ]
      case .srcset:
        [
          "a,b.png 300w, c.png 1.5x,d.png",
          "<base href='http://a.example/'><a href=p><picture><source type=image/avif data-srcset='a 2x'><img src=b.png srcset='c 9w' alt=A></picture></a><video poster=d><source src=e></video>",
        ]
      case .queries:
        [
          "-tag:\"a \"\"b\" #c stars:=3 in:“A/B” taken:2024-02..2025 kind:video format:nef word",
          "2024:02:29 23:59:59.25-03:30",
        ]
      case .manifests:
        [
          #"{"format":"salon-gallery","version":1.1,"name":"A","cover":0,"sections":[{"name":"S","start":1}],"pictures":[{"file":"a","title":"A","stars":4,"flag":"pick","tags":["t"]}],"galleries":[{"pictures":[{"source":"http://a.example/a"}]},{"pictures":[],"parent":0,"query":"in:."}]}"#
        ]
      }
    guard self == .signatures || self == .containers else { return texts.map { Array($0.utf8) } }
    let files = try FileSystem.entries(of: fixtures).sorted { $0.name < $1.name }.map(
      FileSystem.contents)
    return texts.map { Array($0.utf8) }
      + files.map { Array($0.prefix(self == .signatures ? 600 : 8000)) }
  }

  /// A parser may refuse its input, but must not crash, hang or break a property.
  package func check(_ bytes: [UInt8]) throws {
    let text = String(decoding: bytes, as: UTF8.self)
    switch self {
    case .signatures:
      let (whole, start) = (
        FileSignature(head: bytes), FileSignature(head: Array(bytes.prefix(512)))
      )
      try require(
        start.format?.isVideo != true || whole.format != nil,
        "what goes to the video helper is a picture")
    case .containers: try Self.checkContainers(MappedFile(copying: bytes))
    case .lists: try Self.checkLists(bytes)
    case .srcset:
      try require(
        SourceSet.urls(in: [text]).allSatisfy { !$0.contains(where: \.isWhitespace) },
        "a URL has no white space")
      let plans =
        (try? Offer(types: [OfferType.html], payloads: [OfferType.html: bytes]).plans()) ?? []
      try require(
        !plans.flatMap(\.candidates).contains { if case .file = $0 { true } else { false } },
        "a page names no local file")
    case .queries:
      _ = Query(text)
      for token in QueryToken.all(in: text).prefix(20) {
        try require(QueryToken.all(in: token.text) == [token], "a term reads back as itself")
      }
      if let time = TakenTime(text) {
        try require(TakenTime(time.text) == time, "a time reads back as itself")
      }
    case .manifests:
      guard let manifest = try? JSONReader.decode(Manifest.self, from: bytes) else { return }
      let again = try JSONReader.decode(Manifest.self, from: Array(JSONEncoder().encode(manifest)))
      try require(
        again.galleries.map(\.pictures.count) == manifest.galleries.map(\.pictures.count),
        "what is written is read")
    }
  }

  private static func checkRewriting(_ file: MappedFile) throws {
    for format in [PictureFormat.jpeg, .mp4, .webm] {
      let patches =
        LocationEraser(file: file, format: format).patches
        + VideoTags(file: file, format: format).erasingAll
      try require(
        patches.allSatisfy { $0.liesWithin(length: file.count) },
        "a patch lies within its file")
    }
    for format in [PictureFormat.jpeg, .png, .webp] {
      guard let segments = Segments(file, format: format, size: PixelSize(width: 1, height: 1))
      else { continue }
      try require(
        segments.rewritten().count == file.count, "a file that is kept whole keeps its length")
      let stripped = MappedFile(
        copying: segments.rewritten(keepingMetadata: false, exif: [1], xmp: "x"))
      try require(
        Segments(stripped, format: format, size: PixelSize(width: 1, height: 1))?.hasTrailer
          == false, "what is written is read")
    }
  }

  private static func checkContainers(_ file: MappedFile) throws {
    for format in PictureFormat.allCases {
      let container = Container(format: format, file: file)
      try require(container.claimedSize?.area ?? 0 >= 0, "no size is negative")
      _ = container.isComplete
    }
    _ = Container(format: .raw, file: file).rawSeemsCut
    let tiff = TIFFStructure(file)
    try require(!tiff.pages.isEmpty, "a TIFF has a page")
    _ = (tiff.isCameraRaw, tiff.startsWithCameraPreview, ColorTags(hdrProfile: Array(file)))
    try require(
      HEIFReferences.simplified(file)?.count ?? file.count == file.count,
      "no byte of a HEIF file moves")

    try checkRewriting(file)
    let chunks = PNGChunk.all(in: file)
    _ = PNGChunk.colorTags(among: chunks, in: file).map { ColorMatrix(toSRGBFrom: $0.primaries) }
    if let animation = AnimatedPNG(chunks: chunks, in: file), animation.size.area <= mostPixels {
      var canvas = AnimationCanvas(size: animation.size)
      for patch in animation.patches.prefix(4) {
        let shade = UInt8(truncatingIfNeeded: animation.png(of: patch).count)
        let frame = canvas.frame(
          drawing: Array(repeating: shade, count: 4 * Int(patch.size.area)), as: patch)
        try require(frame.count == 4 * Int(animation.size.area), "a frame fills its size")
      }
    }

    let icon = IconDirectory.largestEntry(in: file).flatMap {
      try? Bitmap(icon: MappedFile(copying: $0))
    }
    for case let bitmap? in [try? Bitmap(file), icon]
    where bitmap.size.area <= mostPixels && bitmap.embeddedFile == nil {
      _ = bitmap.profile
      guard let pixels = try? bitmap.pixels() else { continue }
      try require(pixels.count == 4 * Int(bitmap.size.area), "a bitmap fills its size")
    }
    if let layered = try? PhotoshopFile(file), layered.size.area <= mostPixels, layered.isFlattened,
      let pixels = try? layered.pixels()
    {
      try require(
        pixels.count == Int(layered.size.area) * layered.bands * layered.depth.rawValue,
        "a Photoshop file fills its size")
    }
  }

  private static func checkLists(_ bytes: [UInt8]) throws {
    guard let firstLine = SourceLines.first(in: bytes) else { return }
    for isExpected in [true, false] {
      let galleries = try? CollectionReader.galleries(
        inText: bytes, firstLine: firstLine, origin: FilePath("/nonexistent/list"),
        isExpected: isExpected)
      for plan in (galleries ?? []).flatMap(\.entries).map(\.plan) {
        try require(!plan.title.isEmpty, "every picture has a title")
        try require(
          plan.withoutLogins.source.flatMap { WebURL($0) }?.login == nil, "no login is stored")
      }
    }
  }
}

private func require(_ holds: Bool, _ property: String) throws {
  guard holds else { throw Parser.Violation(property: property) }
}
